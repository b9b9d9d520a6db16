"""The app for `gunicorn wsgi:app`, set up from the BAIKELINK_* variables."""

from baikelink.serving import application
from baikelink.settings import Settings

app = application(Settings.from_environment())
