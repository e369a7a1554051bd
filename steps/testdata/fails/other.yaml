metadata:
  name: b
