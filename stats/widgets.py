from typing import Any

from django import forms
from django.forms.utils import flatatt
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString


class QuickSelect(forms.Select):
    """Django's own renders two templates for each option, which can be a third of a page's time."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        chosen = self.format_value(value) or []

        def options(choices: Any) -> SafeString:
            return format_html_join("", "{}", ([option(*choice)] for choice in choices))

        def option(key: Any, label: Any) -> SafeString:
            if isinstance(label, list):
                return format_html('<optgroup label="{}">{}</optgroup>', key, options(label))
            selected = " selected" if str(key) in chosen else ""
            return format_html('<option value="{}"{}>{}</option>', key, selected, label)

        return format_html(
            '<select name="{}"{}>{}</select>',
            name,
            flatatt(self.build_attrs(self.attrs, attrs)),
            options(self.choices),
        )
