"""Turns what a check returns into a reply of bounded size."""

import re

from evaluation_utils import EvaluationResult

MAX_TEXT = 20_000
MAX_MESSAGES = 10


def without_markup(description):
    import html

    lines = re.sub(r"(?i)<br\s*/?>|</(p|div|li|tr|h\d)>", "\n", description)
    return html.unescape(re.sub(r"</?[A-Za-z][^<>]*>", "", lines)).strip()


def describe_message(message):
    fields = message if isinstance(message, dict) else getattr(message, "__dict__", {})
    text = str(fields.get("description", message))
    return {
        "text": (without_markup(text) if fields.get("format") == "html" else text)[:MAX_TEXT],
        # A permission that is misspelt must not show a secret.
        "isForStaff": fields.get("permission") not in (None, "student"),
    }


def describe_messages(messages):
    listed = messages if isinstance(messages, (list, tuple)) else [messages]
    described = [own for own in map(describe_message, listed) if own["text"]]
    for_students = [own for own in described if not own["isForStaff"]]
    for_staff = [own for own in described if own["isForStaff"]]
    return for_students[:MAX_MESSAGES] + for_staff[:MAX_MESSAGES]


def describe_side(readable, dsl):
    if readable and isinstance(readable, str):
        return {"text": readable[:MAX_TEXT], "isPython": False}
    source = repr(readable) if readable else dsl
    return {"text": str(source)[:MAX_TEXT], "isPython": True} if source else None


def describe_answer(answer):
    if isinstance(answer, bool):
        answer = EvaluationResult(answer)
    if not isinstance(answer, EvaluationResult):
        return {"kind": "failed", "cause": f"it gives {repr(answer)[:200]}, and not an EvaluationResult"}
    return {
        "kind": "judged",
        "accepted": bool(answer.result),
        "expected": describe_side(answer.readable_expected, answer.dsl_expected),
        "actual": describe_side(answer.readable_actual, answer.dsl_actual),
        "messages": describe_messages(answer.messages or []),
    }
