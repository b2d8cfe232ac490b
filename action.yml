name: callweave impact
description: Comments on a pull request with what it affects and which tests to run, and can fail on its risk.

inputs:
  base:
    description: >-
      The commit to compare with. By default it is the one that the pull request is merged onto.
      The checkout needs its history, as with `fetch-depth 0`.
    default: ""
  fail-on-risk:
    description: Fail if the risk is at least this, from 0 to 1. Empty never fails.
    default: ""
  comment:
    description: Whether to keep a comment on the pull request. The job's summary has the report either way.
    default: "true"
  token:
    description: A token that may write to pull requests.
    default: ${{ github.token }}

outputs:
  risk:
    description: The change's risk, from 0 to 1.
    value: ${{ steps.report.outputs.risk }}
  tests:
    description: The path of a shell script that runs the affected tests.
    value: ${{ steps.report.outputs.tests }}

runs:
  using: composite
  steps:
    - name: Build callweave, unless it is on PATH
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/build"
    - name: Report the impact
      id: report
      shell: bash
      env:
        INPUT_BASE: ${{ inputs.base }}
        INPUT_FAIL_ON_RISK: ${{ inputs.fail-on-risk }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_TOKEN: ${{ inputs.token }}
      run: python3 "$GITHUB_ACTION_PATH/action/report.py"
