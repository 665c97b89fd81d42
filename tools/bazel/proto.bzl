"""C++ libraries from `.proto` files, with the environment's `protoc`."""

load("@env//:prefix.bzl", "PREFIX")

def _folder_of(label):
    return "/".join([part for part in [label.workspace_root, label.package] if part]) or "."

def proto_cc_library(name, src, imports = [], grpc = False, **kwargs):
    """Compiles one `.proto` file. Import paths are relative to the calling package.

    Args:
      name: The library's name.
      src: The `.proto` file.
      imports: The `proto_cc_library` targets that it imports.
      grpc: Whether to generate the file's services too.
      **kwargs: Passed on to `cc_library`.
    """
    stems = [src.removesuffix(".proto") + suffix for suffix in ([".pb", ".grpc.pb"] if grpc else [".pb"])]
    folder = _folder_of(native.package_relative_label(src))
    command = "$(location @env//:bin/protoc) -I%s -I%s -I%s/include --cpp_out=$(RULEDIR)" % (folder, _folder_of(Label("//proto")), PREFIX)
    if grpc:
        command += " --grpc_out=$(RULEDIR) --plugin=protoc-gen-grpc=$(location @env//:bin/grpc_cpp_plugin)"
    native.filegroup(name = name + "_sources", srcs = [src] + [target + "_sources" for target in imports])
    native.genrule(
        name = name + "_generate",
        srcs = [name + "_sources"],
        outs = [stem + extension for stem in stems for extension in [".h", ".cc"]],
        cmd = "%s %s/%s" % (command, folder, src),
        tools = ["@env//:bin/grpc_cpp_plugin", "@env//:bin/protoc"],
    )
    native.cc_library(
        name = name,
        srcs = [stem + ".cc" for stem in stems],
        hdrs = [stem + ".h" for stem in stems],
        copts = ["-w"],
        includes = ["."],
        deps = imports + ["@env//:protobuf"] + (["@env//:grpc"] if grpc else []),
        **kwargs
    )
