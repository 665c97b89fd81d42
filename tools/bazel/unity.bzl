"""Compiles a target's sources several at a time, since most of one file's time goes on its headers."""

# More would save little, and would make a change to one file slow to compile.
_MOST_FILES = 12

UnityInfo = provider("What a generated translation unit was made of.", fields = ["sources"])

def _unit_impl(ctx):
    unit = ctx.actions.declare_file(ctx.label.name + ".cc")
    ctx.actions.run_shell(
        inputs = ctx.files.srcs,
        outputs = [unit],
        arguments = [file.path for file in ctx.files.srcs],
        # The #line directives make errors and debuggers name the real files.
        command = 'for file; do echo "#line 1 \\"$file\\""; cat "$file"; done >' + unit.path,
        use_default_shell_env = True,
        mnemonic = "JoinSources",
    )
    return [DefaultInfo(files = depset([unit])), UnityInfo(sources = ctx.files.srcs)]

_unit = rule(implementation = _unit_impl, attrs = {"srcs": attr.label_list(allow_files = [".cc"])})

def _joined(name, srcs):
    sources = [file for file in srcs if file.endswith(".cc")]
    if len(sources) < 2:
        return srcs
    count = (len(sources) + _MOST_FILES - 1) // _MOST_FILES
    units = ["%s_unit%d" % (name, i) for i in range(count)]
    for i, unit in enumerate(units):
        _unit(name = unit, srcs = sources[len(sources) * i // count:len(sources) * (i + 1) // count])
    return select({
        Label("//tools/bazel:file_by_file"): srcs,
        "//conditions:default": units + [file for file in srcs if file not in sources],
    })

def cc_library(name, srcs = [], **kwargs):
    """Bazel's rule of this name, for sources whose private names differ."""
    native.cc_library(name = name, srcs = _joined(name, srcs), **kwargs)

def cc_test(name, srcs, **kwargs):
    """Bazel's rule of this name, for sources whose private names differ."""
    native.cc_test(name = name, srcs = _joined(name, srcs), **kwargs)
