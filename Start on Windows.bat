@echo off
rem Double-click this. It finds Python, starts Monkey League and opens the browser.
setlocal
title Monkey League
if not exist "%~dp0scripts\serve" goto packed

rem The versions that Django 5.2 supports come first.
set "PYTHON="
for %%V in (3.14 3.13 3.12 3.11 3) do call :try py -%%V
call :try python
call :try python3
if defined PYTHON goto found
echo Monkey League needs Python 3.11 or newer, which is free.
echo Get it from https://www.python.org/downloads/ and install it.
echo Then double-click this file again.
start "" "https://www.python.org/downloads/"
goto failed

:packed
echo This file needs the rest of its folder.
echo If it is in a zip file, right-click the zip file and choose "Extract All" first.
goto failed

:found
%PYTHON% "%~dp0scripts\serve" --open %*
if "%errorlevel%"=="0" exit /b 0

:failed
echo.
pause
exit /b 1

rem Each is tried out, since Windows has a "python" that only leads to its Store.
:try
if defined PYTHON goto :eof
cmd /d /c %* -c "import sys; sys.exit(42 * (sys.version_info >= (3, 11)))" <nul >nul 2>&1
if "%errorlevel%"=="42" set "PYTHON=%*"
goto :eof
