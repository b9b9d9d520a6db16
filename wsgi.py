"""The app for `gunicorn wsgi:app`, set up from the BAIKELINK_* variables."""

from baikelink.home.settings import Settings
from webapp.serving import application

app = application(Settings.from_environment())
