# It needs no affinity: any replica forwards a call to the session's owner.
apiVersion: v1
kind: Service
metadata:
  name: lintel
spec:
  ports:
    - { name: grpc, port: 7450, targetPort: grpc, appProtocol: kubernetes.io/h2c }
    - { name: http, port: 7451, targetPort: http, appProtocol: http }
