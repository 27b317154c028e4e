"""What can be typed after `nl-audit`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn, get_args

from auditor.cli.exits import Exit
from auditor.errors import AuditError
from auditor.options import Options
from auditor.reports.names import Format

_DOCUMENTS = "text, Markdown, HTML, DOCX or PDF; - is standard input; several are audited as one body"
_EXIT_CODES = f"""exit codes:
  {Exit.OK}  no conflict found
  {Exit.CONFLICTS}  conflicts found
  {Exit.FAILED}  could not run
  {Exit.INCOMPLETE}  no conflict found, but a sentence was not understood or a check gave up"""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise AuditError(f"{self.prog}: {message} (see {self.prog} --help)")


def parse(words: Sequence[str]) -> Namespace:
    """`run` names the function that carries out the command."""
    top = _Parser(
        prog="nl-audit",
        usage="nl-audit FILE...\n       nl-audit COMMAND ...",
        description="Find contradictions in a policy or contract, on this machine.\nnl-audit FILE opens it in the app.",
        epilog=_EXIT_CODES,
        formatter_class=RawDescriptionHelpFormatter,
    )
    top.add_argument(
        "--version",
        action="store_const",
        dest="run",
        const="auditor.cli.upkeep:print_version",
        help="print the version",
    )
    subparsers = top.add_subparsers(title="commands", metavar="COMMAND", prog="nl-audit")

    def command(name: str, function: str, summary: str) -> ArgumentParser:
        parser = subparsers.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        parser.set_defaults(run=f"auditor.cli.{function}")
        return parser

    _add_auditing(command)
    _add_reader_work(command)
    _add_upkeep(command)

    if not words or words[0] in ("-h", "--help", "--version"):
        return top.parse_args(words or ["--help"])
    name, *rest = words if words[0] in subparsers.choices else ["open", *words]
    chosen: ArgumentParser = subparsers.choices[name]
    return chosen.parse_intermixed_args(rest)


def options_from(arguments: Namespace) -> Options:
    return Options(arguments.model, arguments.adapter, arguments.threads, arguments.gpu_layers, not arguments.no_cache)


type _AddCommand = Callable[[str, str, str], ArgumentParser]


def _add_auditing(command: _AddCommand) -> None:
    app = command("open", "main:open_app", "open documents in the app, or print the check if there is no terminal")
    app.add_argument("files", nargs="+", metavar="FILE", help=_DOCUMENTS)
    app.set_defaults(format=None, output=None, since=[], smtlib=None, all=False)
    _add_model_options(app)

    check = command("check", "check:check", "report the conflicts in documents")
    check.add_argument("files", nargs="+", metavar="FILE", help=_DOCUMENTS)
    check.add_argument(
        "--since",
        action="append",
        default=[],
        metavar="OLD_FILE",
        help="report only the conflicts that came or went since this version; repeat it for each old document",
    )
    check.add_argument("--all", action="store_true", help="list every sentence with its reading, in text and CSV")
    check.add_argument("--smtlib", type=Path, metavar="FOLDER", help="also write the solver's questions as SMT-LIB")
    _add_output_options(check, get_args(Format))
    _add_model_options(check)

    ask = command("ask", "ask:ask", "say whether claims follow from documents")
    ask.add_argument("files", nargs=1, metavar="FILE", help=_DOCUMENTS)
    ask.add_argument("more", nargs="*", metavar="CLAIM", help="a sentence in quotes, or a further document")
    ask.add_argument("--claims", metavar="FILE", help="a file with one claim a line")
    _add_output_options(ask)
    _add_model_options(ask)

    translate = command("translate", "translate:translate", "show the tree, formula and SMT-LIB of sentences")
    translate.add_argument("sentences", nargs="+", metavar="SENTENCE", help="a sentence in quotes")
    _add_output_options(translate)
    _add_model_options(translate)


def _add_reader_work(command: _AddCommand) -> None:
    corrections = command("corrections", "training:corrections", "print the readings that you corrected in the app")
    corrections.add_argument("files", nargs="+", metavar="FILE", help="the documents, as you opened them")
    _add_model_options(corrections)

    train = command("train", "training:train", "train the reader's adapter, anew or on your corrections")
    subject = train.add_mutually_exclusive_group()
    subject.add_argument("--judge", action="store_true", help="train the judge's adapter instead")
    subject.add_argument(
        "--corrections",
        type=Path,
        metavar="FILE",
        help="continue from the shipped adapter on these readings, one a line",
    )
    train.add_argument(
        "--output", type=Path, default=Path("adapter.safetensors"), metavar="FILE", help="default: %(default)s"
    )

    evaluate = command("eval", "scoring:score", "score nl-audit on your own labelled cases")
    evaluate.add_argument("file", metavar="FILE", help="JSON Lines with premises, conclusion and label")
    _add_output_options(evaluate)
    _add_model_options(evaluate)


def _add_upkeep(command: _AddCommand) -> None:
    models = command("models", "upkeep:models", "fetch the models, list them, or print the reader's path")
    models.add_argument("action", choices=("pull", "list", "path"))
    cache = command("cache", "upkeep:cache", "delete the cached model results, which hold document text")
    cache.add_argument("action", choices=("clear",))


def _add_output_options(parser: ArgumentParser, formats: Sequence[str] = ("text", "json")) -> None:
    parser.add_argument("--format", choices=formats, help="default: what the --output name implies, or text")
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write here, not to standard output")


def _add_model_options(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("models")
    reader = group.add_mutually_exclusive_group()
    reader.add_argument("--model", metavar="GGUF", help="read with this file or hub name, not the default reader")
    reader.add_argument("--adapter", type=Path, metavar="FILE", help="read with an adapter from nl-audit train")
    group.add_argument(
        "--threads", type=_whole_number(1), default=Options.threads, metavar="N", help="default: %(default)s"
    )
    group.add_argument(
        "--gpu-layers",
        type=_whole_number(-1),
        default=Options.gpu_layers,
        metavar="N",
        help="layers on the GPU; 0 is none; default: all",
    )
    group.add_argument("--no-cache", action="store_true", help="neither use nor keep model results on disk")


def _whole_number(least: int, most: int = 999) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise ArgumentTypeError(f"must be from {least} to {most}")
        return int(text)

    return number
