"""Transformers of a few thousand random weights, saved as folders."""

WORDS = "[PAD] [UNK] [CLS] [SEP] . the a dog cat man bit saw ran not good bad film was".split()  # noqa: SIM905
LIMIT, DIMENSIONS = 12, 16
SENTENCES = [
    "the dog bit the man .",
    "the man bit the dog .",
    "a cat",
    "the film was not good",
    "a cat",
    "the film was bad .",
    "a dog saw a cat .",
    "zebra ran",
]


def save(folder, kind="bert", seed=0, layers=1, head=False, **tokenizer_options):
    """A BERT; or a GPT-2, whose tokenizer has no special tokens and no padding."""
    import torch
    import transformers
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    tokenizer = Tokenizer(models.WordLevel({word: i for i, word in enumerate(WORDS)}, "[UNK]"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    special = {"eos_token": "[SEP]"}
    if kind == "bert":
        special = {"pad_token": "[PAD]", "unk_token": "[UNK]"}
        tokenizer.post_processor = processors.TemplateProcessing(
            "[CLS] $A [SEP]", special_tokens=[("[CLS]", 2), ("[SEP]", 3)]
        )
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizer, model_max_length=LIMIT, **special, **tokenizer_options
    ).save_pretrained(folder)
    config = transformers.AutoConfig.for_model(
        kind,
        vocab_size=len(WORDS),
        hidden_size=DIMENSIONS,
        intermediate_size=DIMENSIONS,
        num_hidden_layers=layers,
        num_attention_heads=2,
        max_position_embeddings=LIMIT,
        initializer_range=0.5,
        bos_token_id=2,
        eos_token_id=3,
    )
    torch.manual_seed(seed)
    with_head = (
        transformers.AutoModelForMaskedLM if kind == "bert" else transformers.AutoModelForCausalLM
    )
    (with_head if head else transformers.AutoModel).from_config(config).save_pretrained(folder)
    return str(folder)


def token_states(folder, sentences):
    """Each sentence's token numbers and states, from transformers alone and with no padding."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModel.from_pretrained(folder)
    ids = [tokenizer(sentence, truncation=True)["input_ids"] for sentence in sentences]
    with torch.no_grad():
        return ids, [model(torch.tensor([each])).last_hidden_state[0].numpy() for each in ids]


def with_modules(bert, folder, *modules):
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(modules=[SentenceTransformer(bert)[0], *modules])
    model.save(str(folder), create_model_card=False)
    return model
