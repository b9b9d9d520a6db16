import ast
import pickle
import re

from baikelink.commands.output import worded
from indexer.messages import PLAIN, Message
from indexer.problems import InputError
from tests.conftest import CHECKOUT


def test_a_message_is_text_that_keeps_its_code_across_processes():
    reason = Message("line_not_decoded", codec="big5")
    error = pickle.loads(pickle.dumps(InputError("at_line", line=3, reason=reason)))
    assert str(error) == "Line 3: this is not big5 text; check the file or name its encoding."
    assert worded(error.message).endswith("give --encoding.")


def test_a_long_list_is_cut_and_users_braces_are_text():
    message = Message("rows_disagree", disputed=["{x}", *"bcdefg"])
    assert "{x}, b, c, d, e and 2 more" in message


def test_only_the_command_line_advises_an_option():
    assert [text for text in PLAIN.templates.values() if re.search(r" --[a-z]", text)] == []


def test_every_code_in_the_source_has_words_for_the_values_that_it_is_given():
    packages = ("baikelink", "webapp", "clal", "xref", "indexer")
    sources = [path.read_text("utf-8") for p in packages for path in (CHECKOUT / p).rglob("*.py")]
    calls = [n for text in sources for n in ast.walk(ast.parse(text)) if isinstance(n, ast.Call)]
    for call in calls:
        name, code = ast.unparse(call.func), getattr(next(iter(call.args), None), "value", None)
        if not isinstance(code, str) or name in ("ValueError", "click.UsageError"):
            continue
        if name.endswith(("progress.task", "Schedule")):
            assert code in worded.templates
        elif name.endswith(("Error", "Message")) and all(given.arg for given in call.keywords):
            needed = set(
                re.findall(r"(?<!{){(\w+)", PLAIN.templates[code] + worded.templates[code])
            )
            assert needed <= {given.arg for given in call.keywords}, code
