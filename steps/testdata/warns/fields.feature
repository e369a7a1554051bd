Feature: A name that no schema can vouch for is compared with those that objects have had

  Background:
    Given the toy "a" is told "rest"
    And I patch ToyCluster "a" with:
      """
      metadata: {labels: {example.com/colour: blue}}
      spec: {parts: [{weight: 1}]}
      """

  Scenario: metadata.labels.example.com/color was never there: did you mean metadata.labels.example.com/colour?
    Then ToyCluster "a" satisfies "!('example.com/color' in self.metadata.labels)"

  Scenario: did you mean spec.parts[*].weight?
    Then there are no ToyCluster objects matching:
      """
      spec: {parts: [{wieght: 1}]}
      """

  Scenario: labels.taem was never there: did you mean labels.team?
    Given someone creates a network "other" in the STACKIT cloud with:
      """
      labels: {team: red}
      """
    Then the STACKIT cloud has no networks satisfying "has(self.labels.taem)"
