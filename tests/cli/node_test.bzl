"""Tests in JavaScript that run the real program."""

def node_test(name, data, timeout = "moderate"):
    """Runs NAME.mjs, which may import the harness."""
    native.sh_test(
        name = name,
        timeout = timeout,
        srcs = ["//tests/cli:run.sh"],
        args = [
            "$(rootpath @env//:bin/node)",
            "$(rootpath %s.mjs)" % name,
        ],
        data = data + [
            name + ".mjs",
            "//:lintel",
            "//examples:house.lintel.json",
            "//tests/support:house.lintel.json",
            "//tests/cli:harness.mjs",
            "@env//:bin/grpcurl",
            "@env//:bin/node",
        ],
    )
