"""Runs clang-tidy as build actions, so that results are cached by content."""

load("@env//:prefix.bzl", "PREFIX", "PRELUDE")
load(":unity.bzl", "UnityInfo")

_FLAGS = [
    "--target=x86_64-conda-linux-gnu",
    "--gcc-toolchain=" + PREFIX,
    "--sysroot=" + PREFIX + "/x86_64-conda-linux-gnu/sysroot",
    "-isystem" + PREFIX + "/include",
    "-std=c++20",
    "-O2",
    "-DNDEBUG",
    "-D_FORTIFY_SOURCE=1",
    "-fPIC",
    "-fstack-protector",
    "-ffp-contract=off",
    "-fno-math-errno",
    "-include-pch",
    PRELUDE + "/prelude.pch",
    "-Wall",
    "-Wreserved-identifier",
    "-Wthread-safety",
]

# Most of a run goes on the headers, so a target's sources are read as one. Their private names must differ.
def _check(ctx, sources, compilation):
    stamp = ctx.actions.declare_file(ctx.label.name + ".tidy")
    others = ctx.actions.declare_file(ctx.label.name + ".tidy.h")
    ctx.actions.write(others, "".join(['#include "%s"\n' % file.path for file in sources[:-1]]))
    arguments = ctx.actions.args()
    arguments.add_all([ctx.file._program, "--quiet", "--config-file", ctx.file._config, sources[-1], "--"])
    arguments.add_all(_FLAGS)
    arguments.add("-include", others)
    arguments.add_all(compilation.quote_includes, before_each = "-iquote")
    arguments.add_all(compilation.includes, before_each = "-I")
    arguments.add_all(compilation.system_includes, before_each = "-isystem")
    ctx.actions.run_shell(
        inputs = depset(sources + [others, ctx.file._config, ctx.file._program], transitive = [compilation.headers]),
        outputs = [stamp],
        arguments = [arguments],
        command = '"$@" >{0} 2>&1 || {{ cat {0}; exit 1; }}'.format(stamp.path),
        use_default_shell_env = True,
        mnemonic = "ClangTidy",
        progress_message = "Linting %{label}",
    )
    return stamp

def _files_of(source):
    return source[UnityInfo].sources if UnityInfo in source else source[DefaultInfo].files.to_list()

def _clang_tidy_impl(target, ctx):
    if CcInfo not in target:
        return []
    sources = [file for each in getattr(ctx.rule.attr, "srcs", []) for file in _files_of(each) if file.is_source and file.extension == "cc"]
    visible = [target] + getattr(ctx.rule.attr, "implementation_deps", [])
    compilation = cc_common.merge_compilation_contexts(compilation_contexts = [each[CcInfo].compilation_context for each in visible])
    stamps = [_check(ctx, sources, compilation)] if sources else []
    return [OutputGroupInfo(clang_tidy = stamps)]

clang_tidy = aspect(
    implementation = _clang_tidy_impl,
    attrs = {
        "_config": attr.label(default = "//:.clang-tidy", allow_single_file = True),
        "_program": attr.label(default = "@env//:bin/clang-tidy", allow_single_file = True),
    },
)
