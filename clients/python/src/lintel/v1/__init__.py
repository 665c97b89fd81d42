"""The protocol: one generated module for each .proto file, such as `scene_pb2`."""
