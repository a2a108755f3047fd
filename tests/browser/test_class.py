"""What a lecturer takes to class: the guided path."""

from sif_ui.features.how_it_works import algorithm, model, relatives
from tools.driving import settle


def test_the_whole_path_can_be_walked(server, new_page):
    page = new_page(f"{server.url}/how_it_works")
    steps = algorithm.STEPS | model.STEPS | relatives.STEPS
    for number, (code, step) in enumerate(steps.items(), 1):
        page.get_by_role("heading", name=f"{number}. {step.title[:8]}").wait_for()
        settle(page)
        address = page.url
        assert number == 1 or f"step={code}" in address
        assert not page.locator(".katex-error").count()
        page.get_by_role("button", name="Set it up").click()
        page.wait_for_url(lambda url, address=address: url != address)
        settle(page)
        if number < len(steps):
            page.get_by_role("button", name="Next").click()
    assert page.get_by_role("button", name="Next").is_disabled()
