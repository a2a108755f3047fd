import pytest

from sif_ui.cli import main


@pytest.mark.slow
def test_a_teachers_few_sentences_open_the_lesson_and_stay_text(tmp_path, capsys):
    sentences, out = tmp_path / "mine.txt", tmp_path / "index.html"
    nasty = "A dog </script><img src=x> costs $5 or $6, {{paper_url}} [x](step:lab) `"
    sentences.write_text("\n".join([nasty, *(f"A cat sleeps {n} hours" for n in range(11))]))
    main(["page", str(sentences), "--lesson", "--weighting", "tfidf", "--out", str(out)])
    html = out.read_text(encoding="utf-8")
    assert "The lesson keeps to Algorithm 1" in capsys.readouterr().err
    assert "<img src=x>" not in html
    assert "A dog &lt;/script&gt;&lt;img src=x&gt; costs $5 or $6, {{paper_url}} [x](step:" in html
    assert "so the built-in captions are used" in html  # for the figures that need 50 sentences
