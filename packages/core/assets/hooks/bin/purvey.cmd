@"%PURVEY_NODE%" "%~dp0..\..\purvey.cjs" %*
