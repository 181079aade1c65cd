"""`{{ day|written:"long date" }}`, for every template."""

from django import template

from accounts.dates import written

register = template.Library()
register.filter(written, expects_localtime=True)
