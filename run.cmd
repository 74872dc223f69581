@echo off
rem What ./run does, for Windows. UNTESTED: no Windows runs where Dayloom is developed.
setlocal
set "python=python"
where py >nul 2>nul && set "python=py -3"
%python% "%~dp0scripts\install.py" discord,qq,telegram || exit /b 1
set "command="
set "first=%~1-"
if "%first:~0,1%"=="-" set "command=serve"
"%~dp0.venv\Scripts\dayloom.exe" %command% %*
