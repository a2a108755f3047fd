"""Training in the background, and the antonyms on a phone."""

from tools.driving import choose, go_to, settle


def test_training_survives_a_visit_to_another_page(server, new_page):
    page = new_page(f"{server.url}/limits?view=heads&task=pairs")
    choose(page, "Encoder", "Learned weights")
    page.wait_for_url(lambda url: "encoder=learned" in url)
    settle(page)
    page.get_by_role("button", name="Train").filter(visible=True).last.click()
    page.get_by_text("Training Learned weights").or_(page.get_by_text("is kept")).first.wait_for()
    go_to(page, "Weights")
    page.wait_for_url(lambda url: "/weights" in url)
    settle(page)
    go_to(page, "Limits")
    page.get_by_text("72 pairs are too few").wait_for()
    page.locator(".st-key-rose .main-svg").first.wait_for()


def test_the_antonyms_ranks_are_whole_on_a_phone(server, new_page):
    page = new_page(f"{server.url}/limits?view=antonyms", viewport={"width": 390, "height": 800})
    labels = page.locator('[data-chart="antonyms"] li[data-value] span')
    labels.first.wait_for()
    whole = "s => s.scrollWidth <= s.clientWidth && s.getBoundingClientRect().right < 390"
    assert labels.evaluate_all(f"spans => spans.map({whole})") == [True] * 8
