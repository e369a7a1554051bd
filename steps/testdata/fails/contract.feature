Feature: Assertions about the provider contract fail

  Background:
    Given the toy "a" is told "hold"
    And a Linode cluster "demo"

  Scenario Outline: <failure>
    But <assertion>

    Examples:
      | assertion                                               | failure                          |
      | InfraCluster "demo" is not provisioned                  | actual: it is provisioned        |
      | the provider ID of ToyCluster "a" is that of its server | the provider ID of its server    |
      | the addresses of ToyCluster "a" are those of its server | the provider ID of its server    |
      | the template of ToyCluster "a" reports a capacity       | has no machine template          |
      | a move of cluster "demo" would leave nothing behind     | actual: ToyCluster "a"           |
      | assuming that InfraCluster "dmeo" is provisioned        | Cluster "dmeo" has never existed |
