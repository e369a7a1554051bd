Feature: Keeping a Node out must have an effect

  Scenario: this fault never fired: the Node had joined already
    Given a ready Linode cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And within 3 minutes cluster "demo" has 1 node
    But the node of Machine "demo-cp-0" does not join
    And for 2 minutes cluster "demo" has 1 node

  Scenario: nothing keeps the node of Machine "demo-cp-0" out
    Given a ready Linode cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    But the node of Machine "demo-cp-0" joins
