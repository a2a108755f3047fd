from playwright.sync_api import expect

from sif_ui import shell
from tools.driving import go_to

PATIENCE = 30_000  # milliseconds


def test_from_the_menu_to_the_advice_with_no_download(server, new_page):
    page = new_page(server.url)
    for title in shell.PAGES.values():  # none has overflowed into a "more" menu
        expect(page.get_by_role("link", name=title, exact=True)).to_be_in_viewport(ratio=1)
    go_to(page, "Today")
    expect(page.get_by_text("made beforehand by")).to_be_visible(timeout=PATIENCE)
    expect(page.locator("li", has_text="Word order")).to_contain_text("1.00", timeout=PATIENCE)
    page.get_by_role("radio", name="BERT", exact=True).click()
    expect(page.locator(".sif-word-bars small", has_text="BERT").first).to_be_visible(
        timeout=PATIENCE
    )
    for view, text in (
        ("Their c₀", "c₀ is large in"),
        ("Should you remove c₀?", "Then set a new threshold"),
        ("Accuracy and cost", "times as long"),
    ):
        page.get_by_role("radio", name=view).click()
        expect(page.get_by_text(text)).to_be_visible(timeout=PATIENCE)
