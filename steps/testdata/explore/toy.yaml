apiVersion: infrastructure.toy.test/v1
kind: ToyCluster
metadata: {name: a}
spec: {orders: "hold, create box, look"}
