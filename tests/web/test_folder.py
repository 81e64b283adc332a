import json
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rbf_lab.web import folder

FILES = st.dictionaries(st.sampled_from(["a", "b", "c/d"]), st.sampled_from([b"1", b"2"]))


def contents(site):
    paths = (path for path in site.rglob("[!.]*") if path.is_file())
    return {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}


@given(st.lists(st.tuples(st.booleans(), FILES), max_size=6))
def test_no_order_of_builds_and_edits_loses_a_persons_file(steps):
    with TemporaryDirectory() as name:
        site, theirs = Path(name), {}
        (site / "c").mkdir()
        for is_build, files in steps:
            before = contents(site)
            if not is_build:
                theirs |= dict.fromkeys(files, b"mine")
                for name in files:
                    (site / name).write_bytes(b"mine")
            elif theirs.keys() & files.keys():
                with pytest.raises(ValueError, match="Nothing was written"):
                    folder.write(site, files)
                assert contents(site) == before
            else:
                folder.write(site, files)
                assert contents(site) == theirs | files


def test_an_interrupted_build_can_be_repeated(tmp_path, monkeypatch):
    folder.write(tmp_path, {"a": b"old", "b": b"old"})
    replace = Path.replace

    def stop_at_b(draft, target):
        if target.name == "b":
            raise KeyboardInterrupt
        replace(draft, target)

    with monkeypatch.context() as patch, suppress(KeyboardInterrupt):
        patch.setattr(Path, "replace", stop_at_b)
        folder.write(tmp_path, {"a": b"new", "b": b"new"})
    assert contents(tmp_path) == {"a": b"new", "b": b"old"}
    folder.write(tmp_path, {"a": b"newest", "b": b"newest"})
    assert contents(tmp_path) == {"a": b"newest", "b": b"newest"}


def test_a_list_that_names_a_file_outside_the_site_removes_nothing(tmp_path):
    site = tmp_path / "site"
    folder.write(site, {"a": b"1"})
    (tmp_path / "outside").write_bytes(b"1")
    listed = site / ".rbf-lab-site.json"
    listed.write_text(json.dumps({"../outside": json.loads(listed.read_text())["a"]}))
    folder.write(site, {})
    assert (tmp_path / "outside").exists()
