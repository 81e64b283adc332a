"""Read the command line, and hand over to one subcommand."""

import mimetypes
import os
import re
import sys
from argparse import ArgumentParser
from difflib import get_close_matches
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path

from rbf_lab.command import check, lessons, servers
from rbf_lab.course import language_of
from rbf_lab.languages.catalogue import LANGUAGES, _, language
from rbf_lab.languages.folders import enter
from rbf_lab.marking import key

_ABOUT = {
    "check": "Test this machine, and say how to mend what fails.",
    "present": "Show the cells that have the tag `present`, for a projector.",
    "web": "Write the lessons as web pages, whose figures and questions work in any browser.",
    "mark": "Mark a folder of hand-ins: write a table, and a page of the answers.",
    "key": "Print the answer key of numbered tasks as CSV.",
}
_NOT_FOLDERS = [*_ABOUT, "help", "version", "test", "benchmark", "start", "install", "update"]


def main() -> int:
    """Run `rbf-lab`."""
    if isinstance(sys.stdout, TextIOWrapper):  # a folder's name may be outside the code page
        sys.stdout.reconfigure(errors="backslashreplace")
    # Half of a server's start would go on a grammar of addresses, which jsonschema can do without.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    # Otherwise a kernel or an extension that another Python installed with --user hides ours.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # Python's own media types must override Windows' registry, which may map .js to text/plain.
    for extension, media_type in mimetypes.MimeTypes().types_map[True].items():
        mimetypes.add_type(media_type, extension)
    words = sys.argv[1:]
    if words[:1] == ["--language"]:  # before a command's name
        words = words[2:] + words[:2]
    if words[:1] in (["help"], ["/?"]):
        words = [word for word in words[1:2] if word in _ABOUT] + ["--help"]
    command = words.pop(0) if words and words[0] in _ABOUT else ""
    options = _parser(command).parse_args(words)
    try:
        if command == "check":
            return check.report()
        if command == "key":
            key.write(key.task_numbers(options.tasks))
        elif command == "present":
            named = _existing(options.folder) if options.folder else _path(_usual_folder())
            if (folder := enter(named, options.language, language_of)) != named:
                print(
                    _(
                        "Left out, as they are in another language: the notebooks in {folder}",
                        folder=named,
                    )
                )
            servers.present(folder, options.port, not options.no_browser)
        elif command == "web":
            from rbf_lab.web.command import web  # slow to import

            course = None if options.lessons is None else _existing(options.lessons)
            web(_named(options.folder), course, options.trust, options.language)
        elif command == "mark":
            from rbf_lab.marking.command import mark  # slow to import

            mark(_existing(options.folder), _path(_usual_folder()))
        else:
            folder = enter(named := _folder(options.folder), options.language, language_of)
            print(lessons.copy_to(folder), flush=True)
            if folder != named:
                again = _(
                    "The folder above it has lessons in another language, so next time add "
                    "--language {language} again.",
                    language=language(),
                )
                print(again, flush=True)
            if not options.copy_only:
                servers.lab(folder, options.port, not options.no_browser)
    except ValueError as error:
        sys.exit(str(error))
    except ImportError as error:
        sys.exit(f"{error}. Run `rbf-lab check` to see how to mend the installation.")
    except BrokenPipeError:  # `| head` has all that it wants; Python would try again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _usual_folder() -> str:
    return os.environ.get("RBF_LAB_FOLDER", "my-lessons")


def _path(word: str) -> Path:
    return Path(word).expanduser().absolute()


def _named(word: str) -> Path:
    if not word.strip():
        raise ValueError("Name a folder for the pages, as in: rbf-lab web site")
    return _path(word)


def _existing(word: str) -> Path:
    if not word.strip() or not _path(word).is_dir():
        remedy = "Unpack it, and name that folder." if word.endswith(".zip") else "Check its name."
        raise ValueError(f'"{word}" is not a folder. {remedy}')
    return _path(word)


def _folder(word: str) -> Path:
    """The folder that `word` names, unless it is new and looks like an attempt at a command."""
    folder = _path(word)
    if word.lower() in LANGUAGES and not folder.exists():
        raise ValueError(_not_a_folder(word, f"--language {word.lower()}"))
    near = word.isalpha() and get_close_matches(word.lower(), _NOT_FOLDERS, 1, 0.75)
    if near and not folder.exists():
        option = "--version" if near[0] == "version" else "--help"
        raise ValueError(_not_a_folder(word, near[0] if near[0] in _ABOUT else option))
    return folder


def _not_a_folder(word: str, meant: str) -> str:
    return (
        f"There is no command or folder {word!r}. Did you mean: rbf-lab {meant}\n"
        f"For a new folder of lessons with that name: rbf-lab .{os.sep}{word}"
    )


def _language(word: str) -> str:
    """zh, for ZH and zh-CN too."""
    return re.split("[-_]", word.lower())[0]


def _parser(command: str) -> ArgumentParser:
    parser = ArgumentParser(f"rbf-lab {command}".strip(), description=_ABOUT.get(command))
    if command == "":
        parser.description = "Put a working copy of the lessons in FOLDER, and open JupyterLab."
        parser.epilog = " ".join(f"rbf-lab {name}: {about}" for name, about in _ABOUT.items())
        parser.add_argument(
            "folder", metavar="FOLDER", nargs="?", default=_usual_folder(), help="(%(default)s)"
        )
        parser.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
        parser.add_argument("--version", action="version", version=f"rbf-lab {version('rbf-lab')}")
    if command == "present":
        about = f"your notebooks ({_usual_folder().replace('%', '%%')})"
        parser.add_argument("folder", metavar="FOLDER", nargs="?", help=about)
    if command == "web":
        parser.add_argument("folder", metavar="FOLDER", help="where the pages go")
        parser.add_argument("--lessons", metavar="COURSE", help="a folder of your own notebooks")
        parser.add_argument("--trust", action="store_true", help="also those not known to be yours")
    if command == "mark":
        parser.add_argument("folder", metavar="FOLDER", help="the hand-ins, also in subfolders")
    if command in ("", "present"):
        parser.add_argument("--port", type=int, default=8888, help="the first port to try")
        parser.add_argument("--no-browser", action="store_true", help="only print the address")
    if command in ("", "present", "web"):
        about = "by default, the one that the folder has already, or else English"
        parser.add_argument("--language", type=_language, choices=LANGUAGES, help=about)
    if command == "key":
        parser.add_argument("tasks", nargs="+", help="numbers and ranges, such as 1-30 41")
    return parser
