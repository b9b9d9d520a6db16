"""Article linking between English Wikipedia and Baidu Baike (the Encyclolink paper)."""
