Feature: VPCs and firewalls under faults

  Scenario Outline: A <kind> recovers when <trouble>
    Given <trouble>
    When I apply:
      """
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: <kind>
      metadata: {name: demo}
      spec: <spec>
      """
    Then <kind> "demo" has condition Ready=False with reason CreateError
    And <kind> "demo" has a Warning event CreateError
    And within 5 seconds <kind> "demo" is ready
    And the cloud has 1 <resource>
    When the cloud fails "delete <resource>" with 500 once
    And I delete <kind> "demo"
    Then <kind> "demo" has condition Ready=False with reason DeleteError
    And within 5 seconds <kind> "demo" is gone
    And nothing is left in the cloud

    Examples:
      | kind           | resource | spec             | trouble                                         |
      | LinodeVPC      | network  | {region: us-ord} | the cloud fails "create network" with 500 once  |
      | LinodeVPC      | network  | {region: us-ord} | the cloud loses the reply to "create network"   |
      | LinodeFirewall | firewall | {enabled: true}  | the cloud fails "create firewall" with 500 once |
      | LinodeFirewall | firewall | {enabled: true}  | the cloud loses the reply to "create firewall"  |

  Scenario Outline: A <kind> whose ID was never stored is deleted all the same, and its Secret with it
    Given the operator crashes after "create <resource>"
    And I apply:
      """
      {apiVersion: v1, kind: Secret, metadata: {name: token}, stringData: {apiToken: "${CLOUD_TOKEN}"}}
      ---
      apiVersion: infrastructure.cluster.x-k8s.io/v1alpha2
      kind: <kind>
      metadata: {name: demo}
      spec: {<field>, credentialsRef: {name: token}}
      """
    When I delete Secret "token"
    And I delete <kind> "demo"
    And the operator starts
    Then <kind> "demo" is gone
    And Secret "token" is gone
    And nothing is left in the cloud

    Examples:
      | kind           | resource | field          |
      | LinodeVPC      | network  | region: us-ord |
      | LinodeFirewall | firewall | enabled: true  |
