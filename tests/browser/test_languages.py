"""From a fresh start, Chinese is typed and its vectors are fetched, with no extra installed."""

import gzip
import os
from itertools import islice

import regex
from playwright.sync_api import expect

from sif_core import SIF, load_vectors
from tests.browser.drawn import edit, key, shows, strip
from tools import driving

TYPED = [
    "我的小狗喜欢在公园里跑。",
    "他每天早上都喝一杯咖啡。",
    "这只狗在草地上玩。",
    "她不喝茶，只喝咖啡。",
]
ROWS = 30_000
expect.set_options(timeout=30_000)


def test_typed_chinese_gets_its_vectors_in_one_click(fasttext_mirror, no_extra, new_page, tmp_path):
    name = "fasttext/vectors-crawl/cc.zh.300.vec.gz"
    (table := tmp_path / "mirror" / name).parent.mkdir(parents=True)
    with gzip.open(fasttext_mirror / name) as whole, gzip.open(table, "wb", 0) as part:
        part.writelines([b"%d 300\n" % ROWS, *islice(whole, 1, 1 + ROWS)])
    (tmp_path / "jieba.py").write_text("raise ImportError('jieba is not installed')")
    env = {
        "SIF_HOME": str(tmp_path / "home"),
        "SIF_DATA_MIRROR": str(tmp_path / "mirror"),
        "PYTHONPATH": os.pathsep.join([str(tmp_path), str(driving.ROOT)]),
    }
    with driving.serving(env=env) as server:
        page = new_page(server.url)
        edit(page, "\n".join(TYPED))
        notice = page.get_by_text("The text seems to be Chinese")
        expect(notice).to_be_in_viewport()
        expect(page.get_by_text("CC BY-SA 3.0")).to_be_visible()
        driving.settle(page)
        page.get_by_role("button", name="Get fastText Chinese").click()
        expect(page.get_by_text("p(w): Chinese")).to_be_visible(timeout=120_000)
        driving.settle(page)

        cosines = SIF(load_vectors(table), "zh").fit(TYPED).similarity(TYPED)
        shows(page, cosines)
        assert cosines[0, 2] > cosines[0, 1] and cosines[1, 3] > cosines[1, 2]
        expect(notice).to_have_count(0)
        assert key(page) == TYPED
        weights = strip(page, "weights")
        assert weights["的"] < 0.05 and weights["小狗"] > 0.9
        nearest = list(strip(page, "nearest"))
        assert len(nearest) >= 5
        assert sum(bool(regex.fullmatch(r"\p{Han}+", word)) for word in nearest) > len(nearest) / 2
        page.get_by_role("button", name="Try your own sentences").click()
        box = page.get_by_role("textbox", name="One sentence a line")
        expect(box).to_have_value("\n".join(TYPED))
