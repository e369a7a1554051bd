Feature: What a Secret holds and the operator may still say

  Scenario Outline: <what>
    Given I apply:
      """
      apiVersion: v1
      kind: Secret
      metadata: {name: s}
      stringData:
        pin: "1234"
        mode: cloud-config
        region: eu-central-1
        account: 7c9e6679-7425-40de-944b-e07fc1f90ae7
        tls.crt: |
          -----BEGIN CERTIFICATE-----
          MIIBhTCCASugAwIBAgIQIRi6zePL6mKjOipn0dNuaTAKBggqhkjOPQQDAjASMRAw
          -----END CERTIFICATE-----
      ---
      {apiVersion: v1, kind: ConfigMap, metadata: {name: c}, data: {account: 7c9e6679-7425-40de-944b-e07fc1f90ae7}}
      """
    When the toy "a" is told "log plain(s/<key>), report plain(s/<key>)"
    Then ToyCluster "a" has condition Ready=False with message containing "<part>"

    Examples:
      | what                            | key     | part         |
      | A short value                   | pin     | 1234         |
      | A common word                   | mode    | cloud-config |
      | A region                        | region  | eu-central-1 |
      | A value that the scenario shows | account | 7c9e6679     |
      | A certificate                   | tls.crt | MIIBhTCC     |
