*** Settings ***
Library    SeleniumLibrary
Library    descry.robot.Descry
Suite Setup    Open Browser    ${PAGE}    chrome    options=${OPTIONS}    executable_path=${DRIVER}
Suite Teardown    Close All Browsers

*** Test Cases ***
Clicks On A Canvas
    Click Described    the Save button
    The Page Says    Save

Refuses What Is Absent
    Run Keyword And Expect Error    *not found*    Click Described    Save As    timeout=300ms
    The Page Says    Save

*** Keywords ***
The Page Says
    [Arguments]    ${expected}
    ${clicked}=    Execute Javascript    return clicked.join()
    Should Be Equal    ${clicked}    ${expected}
