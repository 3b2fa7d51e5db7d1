"""What Stripe says of arguments that don't fit."""

from difflib import get_close_matches

from ...core import Problem
from ..errors import InvalidRequest, missing

_TYPES = {"dict_type": "object", "list_type": "array", "string_type": "string"}


def refusal(problems: list[Problem], known: list[str]) -> InvalidRequest:
    """Stripe names one problem, and unknown parameters before any other."""
    if unknown := [problem for problem in problems if problem.type == "extra_forbidden"]:
        return _unknown(unknown, known)
    problem = problems[0]
    param, value = _spell(problem.path), str(problem.value)[:100]
    if problem.type == "missing":
        return missing(param)
    code = None
    match problem.type:
        case _ if problem.value is None:
            code = "parameter_invalid_empty"
            message = (
                f"You passed an empty string for '{param}'. We assume empty values are an attempt to unset a parameter;"
                f" however '{param}' cannot be unset. You should remove '{param}' from your request or supply a"
                " non-empty value."
            )
        case "int_parsing":
            code, message = "parameter_invalid_integer", f"Invalid integer: {value}"
        case "greater_than_equal":
            code = "parameter_invalid_integer"
            message = f"This value must be greater than or equal to {problem.context['ge']}."
        case "bool_parsing":
            message = f"Invalid boolean: {value}"
        case "literal_error":
            message = f"Invalid {param}: must be one of {_choices(problem.context['expected'])}"
        case "string_too_long":
            message = f"Invalid string: {value}; must be at most {problem.context['max_length']} characters"
        case kind if kind in _TYPES:
            message = f"Invalid {_TYPES[kind]}"
        case _:
            message = f"Invalid {param}: {problem.message}"
    return InvalidRequest(message, code=code, param=param)


def _unknown(problems: list[Problem], known: list[str]) -> InvalidRequest:
    names = [str(problem.path[-1])[:100] for problem in problems[:20]]
    message = f"Received unknown parameter{'s' * (len(names) > 1)}: {', '.join(names)}"
    if len(names) == len(problems[0].path) == 1 and (close := get_close_matches(names[0], known, 1, 0.75)):
        message += f". Did you mean {close[0]}?"
    return InvalidRequest(message, code="parameter_unknown", param=_spell(problems[0].path))


def _spell(path: tuple[str | int, ...]) -> str:
    return "".join(f"[{step}]" if n else str(step) for n, step in enumerate(path))


def _choices(expected: str) -> str:
    plain = expected.replace("'", "")
    return plain.replace(" or ", ", or ") if "," in plain else plain
