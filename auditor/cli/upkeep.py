"""`nl-audit models`, `nl-audit cache` and `--version`."""

from argparse import Namespace
from importlib.metadata import version

from auditor.cache import cache_folder, clear_cache
from auditor.cli.exits import Exit
from auditor.documents.refusals import naming_file
from auditor.errors import AuditError
from models.store import Store


def print_version(_: Namespace) -> Exit:
    print(f"nl-audit {version('nl-audit')}")
    return Exit.OK


def models(arguments: Namespace) -> Exit:
    store = Store()
    if arguments.action == "path":
        if not store.reader_path().exists():
            raise AuditError("the reader is not prepared yet; run nl-audit models pull")
        print(store.reader_path())
        return Exit.OK
    if arguments.action == "pull":
        store.pull()
    listing = store.listing()
    width = max(len(model.name) for model in listing)
    print(f"Models in {store.folder}")
    for model in listing:
        size = f"{model.size / 1e6:,.0f} MB" if model.present else "absent"
        print(f"  {model.name:{width}}  {size:>8}  {model.purpose}")
    return Exit.OK


def cache(_: Namespace) -> Exit:
    with naming_file(cache_folder()):
        clear_cache()
    print(f"Cleared {cache_folder()}")
    return Exit.OK
