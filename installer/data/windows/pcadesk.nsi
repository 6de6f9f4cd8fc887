; The per-user Windows installer. installer/windows.py defines VERSION, PROGRAM, SIZE and OUT.
Unicode true
; Debian's NSIS can make a 64-bit installer, which a 64-bit wine can run. Windows' own makes a 32-bit one.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

; The folder is emptied on an upgrade and on removal, so it is never one that the user chose.
!define FOLDER "$LOCALAPPDATA\Programs\pcadesk"
!define CLASSES "Software\Classes"
!define REMOVAL "Software\Microsoft\Windows\CurrentVersion\Uninstall\pcadesk"

Name "pcadesk"
OutFile "${OUT}"
BrandingText "pcadesk ${VERSION}"
VIProductVersion "${VERSION}.0"
VIAddVersionKey ProductName "pcadesk"
VIAddVersionKey FileDescription "pcadesk installer"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "The pcadesk authors, under the MIT licence"

!define MUI_ICON "${PROGRAM}\pcadesk.ico"
!define MUI_UNICON "${PROGRAM}\pcadesk.ico"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\pythonw.exe"
!define MUI_FINISHPAGE_RUN_PARAMETERS "$\"$INSTDIR\window.py$\""
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString Welcome ${LANG_ENGLISH} "This installs pcadesk ${VERSION} for you alone, and needs no administrator.$\n$\n\
  It adds a Start menu entry and the command pcadesk, and makes .pcadesk projects open with a double click."
LangString Welcome ${LANG_SIMPCHINESE} "将为当前用户安装 pcadesk ${VERSION}，无需管理员权限。$\n$\n\
  安装程序会添加“开始”菜单项和 pcadesk 命令，之后双击即可打开 .pcadesk 项目。"
LangString Running ${LANG_ENGLISH} "pcadesk is running. Save your work, close it, and press Retry."
LangString Running ${LANG_SIMPCHINESE} "pcadesk 正在运行。请保存工作并将其关闭，然后单击“重试”。"
LangString TooOld ${LANG_ENGLISH} "pcadesk needs 64-bit Windows 10 or later."
LangString TooOld ${LANG_SIMPCHINESE} "pcadesk 需要 64 位 Windows 10 或更高版本。"
LangString PathUnchanged ${LANG_ENGLISH} "PATH could not be changed. To use or drop the pcadesk command, \
  add or remove $INSTDIR\bin there yourself."
LangString PathUnchanged ${LANG_SIMPCHINESE} "无法修改 PATH。如需启用或停用 pcadesk 命令，请自行在其中添加或删除 $INSTDIR\bin。"

!macro Refuse reason
  MessageBox MB_OK|MB_ICONSTOP "${reason}" /SD IDOK
  SetErrorLevel 2
  Quit
!macroend

; A program that is running cannot be opened for writing.
!macro WaitUntilClosed name
  ${DoWhile} ${FileExists} "$INSTDIR\${name}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${name}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
        "$(Running)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro Prepare
  StrCpy $INSTDIR "${FOLDER}"
  !insertmacro WaitUntilClosed pythonw.exe
  !insertmacro WaitUntilClosed python.exe
!macroend

!macro ChangePath how
  ClearErrors
  ExecWait '"$INSTDIR\pythonw.exe" "$INSTDIR\user_path.py" ${how}'
  ${If} ${Errors}
    MessageBox MB_OK|MB_ICONEXCLAMATION "$(PathUnchanged)" /SD IDOK
  ${EndIf}
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro AddFileType id words
  WriteRegStr HKCU "${CLASSES}\${id}" "" "${words}"
  WriteRegStr HKCU "${CLASSES}\${id}\DefaultIcon" "" "$INSTDIR\pcadesk.ico"
  WriteRegStr HKCU "${CLASSES}\${id}\Application" ApplicationName "pcadesk"
  WriteRegStr HKCU "${CLASSES}\${id}\Application" ApplicationIcon "$INSTDIR\pcadesk.ico"
  WriteRegStr HKCU "${CLASSES}\${id}\shell\open" FriendlyAppName "pcadesk"
  WriteRegStr HKCU "${CLASSES}\${id}\shell\open\command" "" '"$INSTDIR\pythonw.exe" "$INSTDIR\window.py" "%1"'
!macroend

; Tables keep their own program, and gain pcadesk under "Open with".
!macro ForTables command value
  ${command} HKCU "${CLASSES}\.csv\OpenWithProgids" pcadesk.table ${value}
  ${command} HKCU "${CLASSES}\.tsv\OpenWithProgids" pcadesk.table ${value}
  ${command} HKCU "${CLASSES}\.xls\OpenWithProgids" pcadesk.table ${value}
  ${command} HKCU "${CLASSES}\.xlsx\OpenWithProgids" pcadesk.table ${value}
  ${command} HKCU "${CLASSES}\.ods\OpenWithProgids" pcadesk.table ${value}
!macroend

!macro RefreshExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
    !insertmacro Refuse "$(TooOld)"
  ${EndIf}
FunctionEnd

Section
  !insertmacro Prepare
  RMDir /r "$INSTDIR"
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  !insertmacro ChangePath add

  SetOutPath "$DOCUMENTS" ; where the shortcut starts the program
  CreateShortcut "$SMPROGRAMS\pcadesk.lnk" "$INSTDIR\pythonw.exe" '"$INSTDIR\window.py"' "$INSTDIR\pcadesk.ico"
  !insertmacro AddFileType pcadesk.project "pcadesk project"
  !insertmacro AddFileType pcadesk.table "Table"
  WriteRegStr HKCU "${CLASSES}\.pcadesk" "" pcadesk.project
  !insertmacro ForTables WriteRegStr '""'
  !insertmacro RefreshExplorer

  WriteRegStr HKCU "${REMOVAL}" DisplayName "pcadesk"
  WriteRegStr HKCU "${REMOVAL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${REMOVAL}" DisplayIcon "$INSTDIR\pcadesk.ico"
  WriteRegStr HKCU "${REMOVAL}" Publisher "The pcadesk authors"
  WriteRegStr HKCU "${REMOVAL}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${REMOVAL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${REMOVAL}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${REMOVAL}" EstimatedSize ${SIZE}
  WriteRegDWORD HKCU "${REMOVAL}" NoModify 1
  WriteRegDWORD HKCU "${REMOVAL}" NoRepair 1
SectionEnd

; Settings and recovery copies are the user's, and stay.
Section Uninstall
  !insertmacro Prepare
  !insertmacro ChangePath remove
  Delete "$SMPROGRAMS\pcadesk.lnk"
  DeleteRegKey HKCU "${CLASSES}\.pcadesk"
  DeleteRegKey HKCU "${CLASSES}\pcadesk.project"
  DeleteRegKey HKCU "${CLASSES}\pcadesk.table"
  !insertmacro ForTables DeleteRegValue ""
  DeleteRegKey HKCU "${REMOVAL}"
  !insertmacro RefreshExplorer
  RMDir /r "$INSTDIR"
SectionEnd
