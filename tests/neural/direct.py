"""Each lens, worked out with transformers and numpy alone."""

from collections import defaultdict

import numpy as np
from scipy.stats import pearsonr
from wordfreq import top_n_list, word_frequency


class Direct:
    def __init__(self, name, sentences, prompt=""):
        import torch
        from transformers import AutoModel, AutoTokenizer

        self.name, self.tokenizer = name, AutoTokenizer.from_pretrained(name)
        model = AutoModel.from_pretrained(name)
        self.ids = [self.tokenizer(prompt + s, truncation=True)["input_ids"] for s in sentences]
        self.states = [None] * len(sentences)  # (layers, tokens, d) each
        for length in {len(ids) for ids in self.ids}:  # so that nothing is padded
            rows = [row for row, ids in enumerate(self.ids) if len(ids) == length]
            with torch.no_grad():
                found = model(torch.tensor([self.ids[r] for r in rows]), output_hidden_states=True)
            for row, states in zip(rows, torch.stack(found.hidden_states, 1).numpy(), strict=True):
                self.states[row] = states

    def means(self, layer=-1, normalised=False):
        x = np.array([states[layer].mean(axis=0) for states in self.states], float)
        return x / np.linalg.norm(x, axis=1, keepdims=True) if normalised else x

    def tokens(self, u, layer=-1, fewest=5):
        """(token, count, mean cosine), the nearest first."""
        cosines = defaultdict(list)
        for ids, states in zip(self.ids, self.states, strict=True):
            for token, state in zip(ids, states[layer], strict=True):
                cosines[token].append(state @ u / np.linalg.norm(state))
        found = [
            (self.tokenizer.decode([token]).strip(), len(each), np.mean(each))
            for token, each in cosines.items()
            if len(each) >= fewest
        ]
        return sorted(found, key=lambda row: -row[2])

    def head(self, vectors):
        """For each vector: the likeliest tokens, and r with log p(w)."""
        import torch
        from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForMaskedLM

        if AutoConfig.from_pretrained(self.name).model_type == "gpt2":
            head = AutoModelForCausalLM.from_pretrained(self.name).lm_head
        else:
            head = AutoModelForMaskedLM.from_pretrained(self.name).cls
        with torch.no_grad():
            logits = head(torch.tensor(np.array(vectors), dtype=torch.float32)).numpy()
        pieces = {w: self.tokenizer.tokenize(f" {w}") for w in top_n_list("en", 3000)}
        ids = {
            w: self.tokenizer.convert_tokens_to_ids(p[0]) for w, p in pieces.items() if len(p) == 1
        }
        ids = {w: token for w, token in ids.items() if self.tokenizer.decode([token]) != "[UNK]"}
        log_p = np.log([word_frequency(word, "en") for word in ids])
        likeliest = [self.tokenizer.decode([t]).strip() for t in np.argsort(-logits[0])[:8]]
        return likeliest, np.array([pearsonr(row[list(ids.values())], log_p)[0] for row in logits])


def direction(x, component=0):
    """The direction with the sign of the mean, and its share of the energy."""
    _, values, directions = np.linalg.svd(x, full_matrices=False)
    u = directions[component]
    return u * np.sign(u @ x.mean(axis=0)), values[component] ** 2 / (values**2).sum()
