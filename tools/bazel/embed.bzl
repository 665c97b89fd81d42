"""Files as part of a program."""

_HEADER = """#pragma once
#include <map>
#include <string>
#include <string_view>
namespace lintel {{
// By name.
std::map<std::string, std::string_view, std::less<>> {function}();
}}
"""

_FILE = """extern "C" const char {symbol}[], {symbol}_end[];
asm(".pushsection .rodata; {symbol}: .incbin \\"{path}\\"; {symbol}_end: .popsection");
"""

def _source_impl(ctx):
    function = ctx.attr.function
    files = {"lintel_%s_%d" % (function, i): file for i, file in enumerate(ctx.files.srcs)}
    ctx.actions.write(ctx.outputs.header, _HEADER.format(function = function))
    ctx.actions.write(ctx.outputs.source, "".join(
        ['#include "%s"\n' % ctx.outputs.header.basename] +
        [_FILE.format(symbol = symbol, path = file.path) for symbol, file in files.items()] +
        ["auto lintel::%s() -> decltype(%s()) {\n  return {\n" % (function, function)] +
        ['{"%s", std::string_view(%s, %s_end)},\n' % (file.basename, symbol, symbol) for symbol, file in files.items()] +
        ["};\n}\n"],
    ))

_source = rule(
    implementation = _source_impl,
    attrs = {
        "function": attr.string(),
        "header": attr.output(),
        "source": attr.output(),
        "srcs": attr.label_list(allow_files = True),
    },
)

def embedded_files(name, srcs, function):
    """A library whose header, NAME.h, declares a function that gives the files' content."""
    _source(name = name + "_source", srcs = srcs, function = function, header = name + ".h", source = name + ".cc")
    native.cc_library(name = name, srcs = [name + ".cc"], hdrs = [name + ".h"], additional_compiler_inputs = srcs)
