Feature: Ordinary godog steps

  Scenario: Passes
    Given a note "first" says:
      """
      hello
      """
    And I remember "self.data.text" of ConfigMap "first" as "text"
    And 1 second passes
    Then ${text} is in the corner of:
      | a | b     |
      | c | hello |

  Scenario Outline: A step that does not pass
    Given it <does>
    And 1 second passes

    Examples:
      | does       |
      | fails      |
      | is pending |
      | skips      |
      | panics     |

  Scenario: A hook fails before
    Given 1 second passes

  Scenario: A hook fails after
    Given 1 second passes
