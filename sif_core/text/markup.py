"""What is in a text but is not language: links, e-mail addresses and tags."""

import html

import regex

_ELEMENTS = (
    "a|abbr|article|b|big|blockquote|body|br|center|cite|code|dd|del|div|dl|dt|em|font|footer|"
    "h[1-6]|head|header|hr|html|i|img|ins|li|mark|nav|ol|p|pre|q|s|section|small|span|strike|"
    "strong|sub|sup|table|tbody|td|th|thead|title|tr|tt|u|ul"
)
_NAME = r"[a-z][a-z0-9:_-]{0,40}+"
_VALUE = r""" *= *(?:"[^"<>]*+"|'[^'<>]*+'|[^ "'<>]++)"""
# The only markup that can hold a space. A bare <name> must be HTML's, so "<Enter>" is a word.
_TAG = (
    rf"<(?:(?:script|style)(?: [^<>]*+)?>[^<]*+</(?:script|style)|/{_NAME}|{_NAME} */|"
    rf"{_ELEMENTS}|{_NAME}(?: +{_NAME})*?(?: +{_NAME}{_VALUE})(?: +{_NAME}(?:{_VALUE})?)*+ */?|"
    r"!--[^<>]*--|!doctype [^<>]*+|\?xml [^<>]*+)>"
)
# A link ends at a space, an unmatched bracket, or text in a script that has no spaces.
_IN_LINK = r"(?-i:[^\s<>\"()\[\]\u0e00-\u0eff\u2010-\uffff])"
_LINK = (
    r"(?<![a-z0-9.-])(?:[a-z]{2,8}://|www\.(?=\w)|mailto:|"
    r"(?:[a-z0-9-]{1,63}+\.){1,5}(?:com|org|net|edu|gov|io|co|ly|be|uk|de|fr|cn|jp|ru)/)"
    r"|https?://"
)
_ADDRESS = r"(?<![\p{Latin}0-9._%+-])[\p{Latin}0-9._%+-]++@(?:[\p{Latin}0-9-]++\.)+[a-z]{2,}"
_BBCODE = r"\[/?(?:b|i|u|url|img|quote|code|color|size)(?:=[^\s\[\]]*+)?\]"

MARKUP = regex.compile(
    rf"(?P<tag>{_TAG}|{_BBCODE})"
    rf"|(?P<link>(?:{_LINK})(?:{_IN_LINK}|\({_IN_LINK}*+\))*+)"
    rf"|(?P<address>{_ADDRESS})",
    regex.IGNORECASE,
)
TAG_BYTES = regex.compile(_TAG.encode(), regex.IGNORECASE)
HINT = r"(?i)[<@/\[]|www\."  # all markup has one of these, and they are quick to look for
_HINT = regex.compile(HINT)
ENTITY = regex.compile(r"&#?[a-zA-Z0-9]{1,10};")


def without_markup(text: str) -> str:
    """The text with a space for each link, address and tag, and with "&amp;" read as "&"."""
    if _HINT.search(text):
        text = MARKUP.sub(" ", text)
    return ENTITY.sub(lambda match: html.unescape(match[0]), text) if "&" in text else text
