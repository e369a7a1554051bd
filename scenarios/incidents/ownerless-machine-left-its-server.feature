Feature: A machine with no owner left its server behind
  An infrastructure machine that had lost its owner and its labels could not find its
  cluster's credentials. Its finalizer was removed all the same, and its server ran on.

  What must hold: the finalizer goes only after the server.

  Scenario Outline: A <machine> with no owner and no label is deleted
    Given a ready <cloud> cluster "demo"
    And I add 1 control plane machine to cluster "demo"
    And within 5 minutes Machine "demo-cp-0" is ready
    When I pause Machine "demo-cp-0"
    And I patch <machine> "demo-cp-0" with:
      """
      metadata: {ownerReferences: null, labels: null}
      """
    And I delete <machine> "demo-cp-0"
    Then within 5 minutes <machine> "demo-cp-0" is gone
    And the cloud has no servers

    Examples:
      | cloud   | machine        |
      | STACKIT | StackitMachine |
      | Linode  | LinodeMachine  |
