import pytest

from tests.support.screens import assert_accessible

DARK_ON_DARK = "<style>@media (prefers-color-scheme: dark) { p { background: #111 } }</style><p>Hello</p>"


@pytest.mark.parametrize(
    ("body", "fault"),
    [(DARK_ON_DARK, "dark: .*color-contrast"), ("<button></button>", "light: .*button-name")],
    ids=["dark", "light"],
)
def test_the_check_of_accessibility_finds_a_fault_in_either_theme(browser, body, fault):
    with browser.new_page() as page:
        page.set_content(f'<html lang="en"><title>A fault</title>{body}')
        with pytest.raises(AssertionError, match=f"(?s){fault}"):
            assert_accessible(page)
