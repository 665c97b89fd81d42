version: v2
lint:
  use:
    - STANDARD
  except:
    # Methods follow Google's API conventions, which return the resource itself.
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_REQUEST_STANDARD_NAME
    - RPC_RESPONSE_STANDARD_NAME
  ignore:
    # gRPC fixes these names.
    - grpc/health
