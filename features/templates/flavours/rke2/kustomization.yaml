resources: [../base, providers.yaml]
