"""Split a run of characters without white space into words and marks."""

import html
import re

from parsec_text.text.wordlists import CONTRASTS, LINKING, NEGATORS, fold_word, is_negator

# A token's flags.
WORD = 1
OPENS = 2  # a mark that belongs to the clause after it
ENDS_SCOPE = 4  # no negation reaches past this token
NEGATOR = 8
LINKS = 16  # a word that a negation passes through
GLUED = 32  # no white space came before it
FLAG_BITS = 6

_TAG_NAMES = "a|b|blockquote|br|div|em|font|h[1-6]|hr|i|img|li|ol|p|small|span|strong|u|ul"
_ATTRIBUTE = r"""\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+)"""
_HTML_TAG = re.compile(rf"</?(?:{_TAG_NAMES})(?:{_ATTRIBUTE})*+\s*/?>", re.IGNORECASE)

_ENTITY_OR_CHARACTER = re.compile(r"&(?:amp;)?(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|\w{2,8});|.")
_PICTURE = "\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff"
_MARK = r"!-/:-@\[-`{-~¡«´»¿\u2010-\u205e\u3001-\u3011\x85\x91-\x97"
_LETTER = rf"[^\s{_MARK}{_PICTURE}]"
_JOINER = r"[-'’‘´`′\x92/&_+=\u2010\u2011]|(?<=\d)[.,:](?=\d)|(?<=[nN])[;\"](?=[tT]\b)"
_ENDINGS = r"com|net|org|edu|gov|co\.uk|csv|exe|html?|jpe?g|js|mp[34]|pdf|png|txt|wav"
_TOKEN = re.compile(
    rf"""
    (?P<word>
        [A-Za-z]++ $
      | (?i:https?://|www\.) \S* [^\s.,;:!?)\]"'’”>]
      | [\w.+-]{{1,64}}+ @ [\w-]++ (?:\.[a-z]++)+
      | [\w-]{{1,64}}+ \. (?:{_ENDINGS}) \b (?:/[\w/=?&%-]*)?
      | (?:[A-Za-z]\.){{2,12}}+ (?!{_LETTER})
      | (?: [:;=] [-'^]? (?:\)++|\(++|[DPpO/\]\[|]) | </?3 | \^_*+\^ | -_++- ) (?!{_LETTER})
      | [\U0001f1e6-\U0001f1ff]{{2}}
      | [{_PICTURE}] (?:[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d[{_PICTURE}])*+
      | (?: (?<![^(\[{{"“])[-+.](?=\d) | [$\#@] )? {_LETTER}++ (?:(?:{_JOINER}|\*++){_LETTER}++)*+
        (?: [%+]++(?!{_LETTER}) | (?<=\d)["'] | (?<=s)['’](?!\w) )?
      | &
    )
    | (?P<bracket> [(\[{{“«]++ )
    | (?P<mark> \S )
    """,
    re.VERBOSE,
)
_QUOTES = "\"'‘`*_<"
_ENDS_SCOPE = re.compile(r"[.,;:!?…–—、。]|^-$|--")
CLOSING_MARKS = '.,!?:")'
_COMMON_FLAGS = (
    dict.fromkeys(LINKING, LINKS)
    | dict.fromkeys(CONTRASTS, ENDS_SCOPE)
    | dict.fromkeys(NEGATORS, NEGATOR)
)

Token = tuple[str, str, int, bool]
"""Its spelling, its look-up form, its flags, and whether a space goes before it."""


def without_markup(text: str) -> str:
    return _HTML_TAG.sub(" ", text) if "<" in text else text


def split_chunk(chunk: str) -> list[Token]:
    # An entity is read as the character that it stands for, and written as it came.
    spelled: str | list[str] = chunk
    if "&" in chunk and ";" in chunk:
        spelled = _ENTITY_OR_CHARACTER.findall(chunk)
        chunk = "".join(html.unescape(html.unescape(unit))[:1] or " " for unit in spelled)

    spans: list[tuple[str | None, int, int]] = []
    for match in _TOKEN.finditer(chunk):
        kind, (start, end) = match.lastgroup, match.span()
        if kind == "mark" and spans and spans[-1][0] == "mark" and spans[-1][2] == start:
            start = spans.pop()[1]
        spans.append((kind, start, end))

    first_word = min([start for kind, start, _ in spans if kind == "word"], default=-1)
    tokens = []
    for kind, start, end in spans:
        read = chunk[start:end]
        spelling = read if spelled is chunk else "".join(spelled[start:end])
        glued = GLUED * (start > 0)
        if kind == "word":
            tokens.append(word_token(spelling, read, glued))
        else:
            # Other marks mustn't join a new word: "-about 5" is not "-5".
            opens = kind == "bracket" or (start < first_word and read[-1] in _QUOTES)
            flags = glued | OPENS * opens | ENDS_SCOPE * bool(_ENDS_SCOPE.search(read))
            tokens.append((spelling, read, flags, opens or start == 0))
    return tokens


def word_token(spelling: str, read: str, flags: int) -> Token:
    key = fold_word(read)
    if not key.isalnum():
        key = key.replace("n;t", "n't").replace('n"t', "n't")
        flags |= NEGATOR * is_negator(key)
    return spelling, key, flags | WORD | _COMMON_FLAGS.get(key, 0), True
