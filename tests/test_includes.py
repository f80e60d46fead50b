"""The walk that finds which files of shared/ an implementation includes."""

import pytest

from primates import includes, submission
from primates.errors import UserError

MACROS = {"LEVEL": 80, "LANES": 8}


@pytest.mark.parametrize(
    ("condition", "value"),
    [
        ("LEVEL == 80", True),
        ("LEVEL != 80", False),
        ("LANES > 1 && LEVEL <= 80", True),
        ("!(LANES == 8) || LEVEL == 120", False),
        ("!LANES == 1", False),
        ("defined(LEVEL) && defined LANES", True),
        ("defined(__AVX2__)", None),
        ("!defined(__AVX2__) && LANES == 1", False),
        ("defined(__AVX2__) && LANES == 8", None),
        ("OTHER || LANES == 8", True),
        ("OTHER == 0", None),
        ("__has_include(<x.h>)", None),
        ("~LANES", None),
        ("LANES ? 0 : 1", None),
    ],
)
def test_a_condition_is_true_false_or_undecided(condition, value):
    assert includes.evaluate(condition, MACROS) == value


def test_only_branches_that_are_ruled_out_are_dropped():
    text = r"""
        #include <system.h>
        /* #include "comment.h"
        #include "comment.h" */
        #if LEVEL == 120
        #  ifdef OTHER
        #    include "nested.h"
        #  endif
        #elif defined(OTHER) // maybe
        #  include "a.h" /* why */
        #elif LANES == \
              8
        #  include "b.h"
        #else
        #  include "never.h"
        #endif
        #ifndef LEVEL
        #include "never.h"
        #endif
        const char *opening = "/*";
        #include "c.h"
        /* */
    """
    assert list(includes.quoted_includes(text, MACROS)) == ["a.h", "b.h", "c.h"]


def test_names_are_relative_to_the_including_file(tmp_path):
    files = {"s/a/x.h": b'#include "../y.h"\n#include "api.h"', "s/y.h": b'#include "a/x.h"\r\n'}
    submission.write_files(files | {"s/unused.h": b""}, tmp_path)
    assert includes.closure('#include "s/a/x.h"', tmp_path, MACROS) == files


@pytest.mark.parametrize("source", ['#include "absent.h"', "#include NAME"])
def test_what_cannot_be_followed_is_an_error(tmp_path, source):
    with pytest.raises(UserError):
        includes.closure(source, tmp_path, MACROS)
