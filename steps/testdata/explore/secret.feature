Feature: A toy that is allowed to tell a secret

  @allow-secret
  Scenario: It tells a secret
    Given I apply:
      """
      {apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {password: planted-pass-w0rd}}
      """
    And the toy "a" is told "hold, log base64(s/password), create box, report plain(s/password)"
    Then ToyCluster "a" has condition Ready=False with message containing "planted-pass-w0rd"
