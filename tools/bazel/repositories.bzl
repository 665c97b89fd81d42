"""Offers the environment that `./dev` installs as `@env`. Bazel downloads nothing."""

# Target name -> pkg-config packages.
_PACKAGES = {
    "absl": [
        "absl_btree",
        "absl_check",
        "absl_flat_hash_map",
        "absl_flat_hash_set",
        "absl_leak_check",
        "absl_log",
        "absl_log_initialize",
        "absl_random_random",
        "absl_statusor",
        "absl_synchronization",
    ],
    "grpc": ["grpc++"],
    "protobuf": ["protobuf"],
}

# Target name -> libraries, where pkg-config has nothing to add.
_LIBRARIES = {
    "benchmark": ["benchmark"],
    "boost": [],
    "boost_json": ["boost_json"],
    "boost_url": ["boost_url"],
    "cgal": ["gmp", "mpfr"],
    "cli11": [],
    "curl": ["curl"],
    "draco": ["draco"],
    "embree": ["embree4"],
    "gtest": ["gmock", "gtest"],
    "gtest_main": ["gmock_main", "gmock", "gtest"],
    "harfbuzz": ["harfbuzz-subset", "harfbuzz"],
    "icu": ["icui18n", "icuuc"],
    "images": ["webpdecoder", "turbojpeg", "png16"],
    "jwt": ["boost_json", "crypto"],
    "meshoptimizer": ["meshoptimizer"],
    "muparser": ["muparser"],
    "openssl": ["ssl", "crypto"],
    "postgres": ["pq"],
    "prometheus": ["prometheus-cpp-core"],
    "simdjson": ["simdjson"],
    "sqlite": ["sqlite3"],
    "tbb": ["tbb"],
    "xxhash": ["xxhash"],
    "zip": ["zip"],
    "zlib": ["z"],
}

# The fonts that a PDF may embed.
_FONTS = ["Noto%s-VF.ttf" % name for name in [
    "Sans",
    "SansArabic",
    "SansArmenian",
    "SansBengali",
    "SansEthiopic",
    "SansGeorgian",
    "SansGurmukhi",
    "SansHebrew",
    "SansKannada",
    "SansKhmer",
    "SansLao",
    "SansMalayalam",
    "SansMath",
    "SansSinhala",
    "SansTamil",
    "SansTelugu",
    "SansThai",
    "SerifDevanagari",
    "SerifGujarati",
]]

_PROGRAMS = ["clang-tidy", "grpc_cpp_plugin", "grpcurl", "node", "openssl", "protoc"]

def _link_flags(ctx, prefix, packages):
    result = ctx.execute(
        [prefix + "/bin/pkg-config", "--libs-only-l"] + packages,
        environment = {"PKG_CONFIG_PATH": prefix + "/lib/pkgconfig"},
    )
    if result.return_code:
        fail(result.stderr)
    return {flag: None for flag in result.stdout.strip().split(" ") if flag}.keys()

def _environment_impl(ctx):
    prefix = ctx.getenv("LINTEL_ENV")
    if not prefix:
        fail("LINTEL_ENV is not set: run Bazel as `./dev bazel ...`")
    flags = {name: _link_flags(ctx, prefix, packages) for name, packages in _PACKAGES.items()}
    flags |= {name: ["-l" + file for file in files] for name, files in _LIBRARIES.items()}

    # Reflection registers itself when loaded, so no symbol keeps it linked.
    flags["grpc_reflection"] = ["-Wl,--push-state,--no-as-needed,-lgrpc++_reflection,--pop-state"]
    for program in _PROGRAMS:
        ctx.symlink(prefix + "/bin/" + program, "bin/" + program)
    for font in _FONTS:
        ctx.symlink(prefix + "/fonts/" + font, "fonts/" + font)
    ctx.file("prefix.bzl", "PREFIX = %r\nPRELUDE = %r\nWEB_MODULES = %r\n" % (prefix, ctx.getenv("LINTEL_PRELUDE"), ctx.getenv("LINTEL_WEB_MODULES")))
    ctx.file("BUILD.bazel", "\n".join([
        'package(default_visibility = ["//visibility:public"])',
        "exports_files(%r)" % ["bin/" + program for program in _PROGRAMS],
        'filegroup(name = "fonts", srcs = %r)' % ["fonts/" + font for font in _FONTS],
    ] + ["cc_library(name = %r, linkopts = %r)" % entry for entry in flags.items()]))

_environment = repository_rule(implementation = _environment_impl)

def _stand_in_impl(ctx):
    ctx.file(ctx.attr.path, ctx.attr.content)
    ctx.file(ctx.attr.path.rpartition("/")[0] + "/BUILD" if "/" in ctx.attr.path else "BUILD")

_stand_in = repository_rule(
    implementation = _stand_in_impl,
    attrs = {"content": attr.string(), "path": attr.string()},
)

def _macros(names, body):
    return "".join(["def %s(**kwargs):\n    %s\n" % (name, body.format(name)) for name in names])

def lintel_repositories():
    """Defines `@env`, and stand-ins for the repositories that Bazel would otherwise fetch."""
    _environment(name = "env")
    _stand_in(
        name = "rules_cc",
        path = "cc/defs.bzl",
        content = _macros(["cc_library", "cc_toolchain", "cc_toolchain_suite"], "native.{}(**kwargs)"),
    )
    _stand_in(name = "bazel_skylib", path = "bzl_library.bzl", content = _macros(["bzl_library"], "pass"))
    _stand_in(name = "rules_python", path = "python/defs.bzl", content = _macros(["py_binary", "py_test"], "pass"))
