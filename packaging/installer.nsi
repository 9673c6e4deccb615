; The Windows installer. installer.py gives it VERSION, PROGRAM, ICON, OUTPUT and FILE_TYPES.

; Where NSIS can make one, a 64-bit installer also runs under a Wine that has no 32-bit half.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
  Target amd64-unicode
!else
  Unicode true
!endif
SetCompressor /SOLID lzma
ManifestDPIAware true
RequestExecutionLevel user

!define CLASSES "Software\Classes"
!define KIND "Escarmouche.File"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Escarmouche"

Name "Escarmouche"
Caption "Escarmouche"
UninstallCaption "Escarmouche"
BrandingText "Escarmouche ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Escarmouche"
InstallDirRegKey HKCU "${ENTRY}" "InstallLocation"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TITLE "Escarmouche ${VERSION}"
!define MUI_FINISHPAGE_TITLE "Escarmouche ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(Farewell)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\escarmouche.exe"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; The installer speaks the language of Windows, or else the first of these.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French
LangString Welcome ${LANG_ENGLISH} "This installs Escarmouche ${VERSION} for you alone, without an administrator's rights.$\r$\n$\r$\nIf you have another version, this one replaces it. Your library is kept."
LangString Welcome ${LANG_FRENCH} "Escarmouche ${VERSION} va s’installer pour vous seul, sans droits d’administrateur.$\r$\n$\r$\nSi vous avez une autre version, celle-ci la remplace. Votre bibliothèque est conservée."
LangString Farewell ${LANG_ENGLISH} "This removes the program. Your library, its backups and your settings are kept."
LangString Farewell ${LANG_FRENCH} "Le programme va être désinstallé. Votre bibliothèque, ses sauvegardes et vos réglages sont conservés."
LangString Running ${LANG_ENGLISH} "Escarmouche is open. Close it, then try again."
LangString Running ${LANG_FRENCH} "Escarmouche est ouvert. Fermez-le, puis réessayez."

; Windows refuses to write to a program that is running.
!macro WaitUntilClosed NAME
  ${DoWhile} ${FileExists} "$INSTDIR\${NAME}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${NAME}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only what was installed goes, by name: the user may have put other files in the folder.
!macro RemoveProgram
  !insertmacro WaitUntilClosed escarmouche.exe
  !insertmacro WaitUntilClosed escarmouche-cli.exe
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
  Delete "$INSTDIR\escarmouche.exe"
  Delete "$INSTDIR\escarmouche-cli.exe"
  Delete "$INSTDIR\NOTICE.md"
!macroend

!macro TellTheDesktop
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  ${If} ${FileExists} "$INSTDIR\escarmouche.exe"
    !insertmacro RemoveProgram
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${PROGRAM}"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Escarmouche.lnk" "$INSTDIR\escarmouche.exe"

  WriteRegStr HKCU "${ENTRY}" DisplayName Escarmouche
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\escarmouche.exe"
  WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1

  WriteRegStr HKCU "${CLASSES}\${KIND}" "" Escarmouche
  WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "$INSTDIR\escarmouche.exe,0"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"$INSTDIR\escarmouche.exe" "%1"'
  !macro FileType SUFFIX IS_OWN
    WriteRegStr HKCU "${CLASSES}\.${SUFFIX}\OpenWithProgids" "${KIND}" ""
    !if ${IS_OWN}
      WriteRegStr HKCU "${CLASSES}\.${SUFFIX}" "" "${KIND}"
    !endif
  !macroend
  !include "${FILE_TYPES}"
  !macroundef FileType
  !insertmacro TellTheDesktop
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Escarmouche.lnk"
  DeleteRegKey HKCU "${ENTRY}"
  DeleteRegKey HKCU "${CLASSES}\${KIND}"
  !macro FileType SUFFIX IS_OWN
    DeleteRegValue HKCU "${CLASSES}\.${SUFFIX}\OpenWithProgids" "${KIND}"
    !if ${IS_OWN}
      DeleteRegKey HKCU "${CLASSES}\.${SUFFIX}"
    !endif
  !macroend
  !include "${FILE_TYPES}"
  !insertmacro TellTheDesktop
SectionEnd
