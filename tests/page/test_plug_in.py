"""A typed game from another package, on the page."""

import pytest
from playwright.sync_api import expect

from tests.page.fingers import has_total, look, piece, tap, tap_in, unfold

pytestmark = pytest.mark.usefixtures("with_example")


def test_its_dice_are_tapped_in_and_its_setting_is_a_switch(phone):
    page = phone()
    tap_in(page, "Ship, Captain and Crew")
    piece(page, "D1").click()
    for number, pips in enumerate("65431", 1):
        expect(page.get_by_role("dialog")).to_have_accessible_name(f"D{number}: empty")
        tap(page.get_by_role("dialog"), pips)
    has_total(page, 4)
    unfold(page, "Rules")
    page.get_by_role("switch", name="This round counts double").click()
    has_total(page, 8)
    look(page, "plug-in")
