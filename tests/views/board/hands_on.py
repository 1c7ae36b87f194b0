"""What a guest does with a page."""

import pytest
from playwright.sync_api import expect

in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)


def button(page, label):
    """In the sheet, if that is open."""
    within = page.locator("#sheet") if page.locator("#sheet[open]").count() else page
    offered = within.get_by_role("button").filter(has=page.get_by_text(label, exact=True))
    return offered.or_(within.get_by_role("button", name=label, exact=True))


def tap(page, *labels):
    for label in labels:
        button(page, label).click()


def pick(page, name):
    """A phone that has just come is asked at once."""
    expect(page.locator("#guest")).to_be_visible()
    if not page.locator("#sheet[open]").count():
        page.locator("#guest").click()
    tap(page, name)
    expect(page.locator("#guest")).to_have_text("Pick your name" if name == "Just watching" else f"You: {name}")
