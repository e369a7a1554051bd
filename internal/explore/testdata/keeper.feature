Feature: A keeper of barns and sheds

  Scenario: Each gets a server
    Given I apply:
      """
      {apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {token: "${CLOUD_TOKEN}"}}
      ---
      {apiVersion: keeper.test/v1, kind: Barn, metadata: {name: big}, spec: {secretName: key, cores: 2, disks: 1}}
      ---
      {apiVersion: keeper.test/v1, kind: Shed, metadata: {name: small}, spec: {secretName: key}}
      """
    Then the cloud has 2 servers

  Scenario: One barn is made after another
    Given I apply:
      """
      {apiVersion: v1, kind: Secret, metadata: {name: key}, stringData: {token: "${CLOUD_TOKEN}"}}
      ---
      {apiVersion: keeper.test/v1, kind: Barn, metadata: {name: big}, spec: {secretName: key, cores: 2, disks: 1}}
      """
    And I remember "self.spec.cores" of Barn "big" as "cores"
    And I apply:
      """
      apiVersion: keeper.test/v1
      kind: Barn
      metadata: {name: second}
      spec:
        secretName: key
        disks: ${cores}
      """
    Then the cloud has 2 servers
