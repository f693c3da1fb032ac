"""Runs one check file for one submission. It answers each line of JSON on its channel with another."""

import io
import json
import os
import sys
import types

from evaluation_utils import ConvertedOracleContext
from judge_answers import describe_answer
from judge_values import build

CHANNEL = 3
MAX_PRINTED_BYTES = 4000
MAX_CAUSE = 1000
# A value can be 500 levels deep, and a level takes a few frames.
RECURSION_LIMIT = 3000


class Printed(io.RawIOBase):
    """Keeps the start of what a check prints."""

    def __init__(self):
        self.start = b""

    def writable(self):
        return True

    def write(self, data):
        self.start += bytes(data[: MAX_PRINTED_BYTES - len(self.start)])
        return len(data)


class CheckFile:
    def __init__(self, folder, entry):
        self.folder = folder
        self.path = os.path.join(folder, entry)
        self.code = None

    def function(self, name):
        """As in TESTed, the file runs anew for each call, and has `sys` without an import."""
        if self.code is None:
            with open(self.path, encoding="utf-8") as file:
                self.code = compile(file.read(), self.path, "exec")
        module = sys.modules["__check__"] = types.ModuleType("__check__")
        vars(module).update(__file__=self.path, sys=sys)
        exec(self.code, vars(module))
        return vars(module).get(name)

    def load(self, request):
        name, count = request["name"], request["count"]
        function = self.function(name)
        if not callable(function):
            return {"kind": "unfit", "cause": f"has no function {name}"}
        if not accepts(function, 1 + count):
            arguments = f"{count} more argument{'' if count == 1 else 's'}"
            return {"kind": "unfit", "cause": f"has a function {name} that cannot take a context and {arguments}"}
        return {"kind": "loaded"}

    def call(self, request):
        context = ConvertedOracleContext(build(request["expected"]), build(request["actual"]), **request["context"])
        return describe_answer(self.function(request["name"])(context, *map(build, request["arguments"])))

    def is_own(self, file):
        return isinstance(file, str) and file.startswith(self.folder + os.sep)

    def describe_error(self, error):
        places = []
        trace = error.__traceback__
        while trace:
            places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
            trace = trace.tb_next
        if isinstance(error, SyntaxError):
            places.append((error.filename, error.lineno or 1))
        places = [place for place in places if not str(place[0]).startswith("<frozen importlib")]
        # No value of a student's causes these in the teacher's own files. Text that is given to `eval` has no file.
        is_broken = isinstance(error, (ImportError, SyntaxError)) and self.is_own(places[-1][0])
        is_broken = is_broken and (isinstance(error, ImportError) or self.is_own(error.filename))
        if isinstance(error, MemoryError):
            cause = "it passes the memory limit"
        else:
            text = error.msg if is_broken else error
            cause = f"it throws {type(error).__name__}: {text}"[:MAX_CAUSE]
        reply = {"kind": "broken" if is_broken else "failed", "cause": cause}
        for file, line in places:
            if self.is_own(file):
                reply["place"] = {"file": os.path.relpath(file, self.folder), "line": line or 1}
        return reply


def accepts(function, count):
    """Whether a call with this many arguments can begin. In doubt, the call itself will tell."""
    if not isinstance(function, types.FunctionType):
        return True
    code = function.__code__
    takes_any_number = bool(code.co_flags & 0x04)
    least = code.co_argcount - len(function.__defaults__ or ())
    has_all_keywords = code.co_kwonlyargcount == len(function.__kwdefaults__ or ())
    return has_all_keywords and least <= count and (takes_any_number or count <= code.co_argcount)


def answer(check, request):
    printed = Printed()
    sys.stdout = sys.stderr = io.TextIOWrapper(printed, "utf-8", "backslashreplace", write_through=True)
    try:
        os.chdir(request["directory"])
        reply = check.load(request) if request["kind"] == "load" else check.call(request)
    except BaseException as error:
        reply = check.describe_error(error)
    return {**reply, "printed": printed.start.decode("utf-8", "replace")}


def main():
    settings = json.loads(sys.argv.pop())
    check = CheckFile(settings["folder"], settings["entry"])
    requests, replies = open(CHANNEL, "rb", closefd=False), open(CHANNEL, "wb", closefd=False)
    sys.path[:] = [os.path.dirname(check.path), check.folder, *settings["path"]]
    sys.setrecursionlimit(RECURSION_LIMIT)
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)

    def send(reply):
        replies.write(json.dumps(reply).encode() + b"\n")
        replies.flush()

    send({"kind": "ready"})
    for line in requests:
        send(answer(check, json.loads(line)))


main()
