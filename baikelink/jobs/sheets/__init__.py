"""Sheets of titles and of comments: the rows that they hold, and the columns that linking adds."""
