"""What a check imports. The names, and the order of the fields, are those that checks for TESTed rely on."""


class _Record:
    def __repr__(self):
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    def __eq__(self, other):
        return type(other) is type(self) and vars(other) == vars(self)


class Message(_Record):
    def __init__(self, description, format="text", permission=None):
        self.description = description
        self.format = format
        self.permission = permission


class EvaluationResult(_Record):
    def __init__(
        self,
        result,
        readable_expected=None,
        readable_actual=None,
        messages=None,
        dsl_expected=None,
        dsl_actual=None,
    ):
        self.result = result
        self.readable_expected = readable_expected
        self.readable_actual = readable_actual
        self.messages = [] if messages is None else messages
        self.dsl_expected = dsl_expected
        self.dsl_actual = dsl_actual


class ConvertedOracleContext(_Record):
    """A check's first argument."""

    def __init__(
        self,
        expected,
        actual,
        execution_directory,
        evaluation_directory,
        programming_language,
        natural_language,
        submission_path,
    ):
        self.expected = expected
        self.actual = actual
        self.execution_directory = execution_directory
        self.evaluation_directory = evaluation_directory
        self.programming_language = programming_language
        self.natural_language = natural_language
        self.submission_path = submission_path
