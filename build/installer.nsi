; The Windows installer. build/windows.py runs it through NSIS, and defines the names in capitals.
; It installs for one user, and so needs no administrator. Saved games are in another folder,
; which neither it nor the uninstaller opens.

Unicode true
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include MUI2.nsh
!include FileFunc.nsh
!include LogicLib.nsh
!include WinVer.nsh
!include x64.nsh
!include close_game.nsh

!define IN_APP_LIST "Software\Microsoft\Windows\CurrentVersion\Uninstall\Crapette"

Name "Crapette"
OutFile "${SETUP}"
InstallDir "$LOCALAPPDATA\Programs\Crapette"
InstallDirRegKey HKCU "${IN_APP_LIST}" InstallLocation
BrandingText "Crapette ${VERSION}"
SetFont "Segoe UI" 11

VIProductVersion "${FOUR_NUMBERS}"
VIAddVersionKey /LANG=0 ProductName "Crapette"
VIAddVersionKey /LANG=0 FileDescription "Crapette Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "The Crapette maintainers"

!ifdef SIGN
  !finalize '${SIGN} "%1"' = 0
  !uninstfinalize '${SIGN} "%1"' = 0
!endif

; There is nothing to choose: Install, then Finish.
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_UNWELCOMEFINISHPAGE_BITMAP "${PICTURE}"
!define MUI_WELCOMEPAGE_TITLE "Crapette ${VERSION}"
!define MUI_WELCOMEPAGE_TEXT "$Welcome"
!define MUI_FINISHPAGE_TITLE "$(Ready)"
!define MUI_FINISHPAGE_TEXT "$(WhereItIs)"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Crapette.exe"
!define MUI_FINISHPAGE_RUN_TEXT "$(PlayNow)"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
Var Welcome
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH

!define MUI_WELCOMEPAGE_TITLE "$(Remove)"
!define MUI_WELCOMEPAGE_TEXT "$(GamesStay)"
!insertmacro MUI_UNPAGE_WELCOME
!insertmacro MUI_UNPAGE_INSTFILES

; NSIS takes the language of Windows, ignoring the country, or else the first.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French
!insertmacro MUI_LANGUAGE German
!insertmacro MUI_LANGUAGE PortugueseBR

!macro Words name english french german portuguese
  LangString ${name} ${LANG_ENGLISH} "${english}"
  LangString ${name} ${LANG_FRENCH} "${french}"
  LangString ${name} ${LANG_GERMAN} "${german}"
  LangString ${name} ${LANG_PORTUGUESEBR} "${portuguese}"
!macroend

!insertmacro Words FirstTime \
  "Russian Bank, the patience for two.$\n$\nChoose Install to put the game on this computer." \
  "La réussite qui se joue à deux.$\n$\nChoisissez Installer pour mettre le jeu sur cet ordinateur." \
  "Zank-Patience, die Patience für zwei.$\n$\nWähle Installieren, um das Spiel auf diesem Computer einzurichten." \
  "Crapô, a paciência para dois.$\n$\nEscolha Instalar para pôr o jogo neste computador."
!insertmacro Words Upgrading \
  "This replaces the Crapette that you have. Your games and settings are kept.$\n$\nIf the game is open, it will be closed, and you can continue where you were." \
  "Cette version remplace celle que vous avez. Vos parties et vos réglages sont conservés.$\n$\nSi le jeu est ouvert, il sera fermé, et vous pourrez reprendre où vous en étiez." \
  "Diese Version ersetzt deine bisherige. Deine Partien und Einstellungen bleiben erhalten.$\n$\nIst das Spiel offen, wird es geschlossen, und du kannst danach an derselben Stelle weiterspielen." \
  "Esta versão substitui a que você tem. Seus jogos e suas configurações são mantidos.$\n$\nSe o jogo estiver aberto, será fechado, e você poderá continuar de onde parou."
!insertmacro Words Ready \
  "Crapette is ready" "Crapette est prêt" "Crapette ist bereit" "O Crapette está pronto"
!insertmacro Words WhereItIs \
  "Next time, open it from the desktop or the Start menu." \
  "La prochaine fois, ouvrez-le depuis le bureau ou le menu Démarrer." \
  "Beim nächsten Mal öffnest du es über den Desktop oder das Startmenü." \
  "Da próxima vez, abra-o pela área de trabalho ou pelo menu Iniciar."
!insertmacro Words PlayNow "Play now" "Jouer maintenant" "Jetzt spielen" "Jogar agora"
!insertmacro Words Remove \
  "Remove Crapette?" "Désinstaller Crapette ?" "Crapette entfernen?" "Remover o Crapette?"
!insertmacro Words GamesStay \
  "Your games and settings stay on this computer. You will find them again if you come back." \
  "Vos parties et vos réglages restent sur cet ordinateur. Vous les retrouverez si vous revenez." \
  "Deine Partien und Einstellungen bleiben auf diesem Computer. Wenn du zurückkommst, sind sie noch da." \
  "Seus jogos e suas configurações ficam neste computador. Se você voltar, eles estarão aqui."
!insertmacro Words TooOld \
  "Crapette needs the 64-bit edition of Windows 10 or later." \
  "Crapette a besoin de Windows 10 ou plus récent, en 64 bits." \
  "Crapette braucht Windows 10 oder neuer in der 64-Bit-Ausgabe." \
  "O Crapette precisa do Windows 10 ou mais recente, de 64 bits."

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${RunningX64}
    MessageBox MB_OK|MB_ICONSTOP "$(TooOld)" /SD IDOK
    Abort
  ${EndIf}
  StrCpy $Welcome "$(FirstTime)"
  ${If} ${FileExists} "$INSTDIR\Crapette.exe"
    StrCpy $Welcome "$(Upgrading)"
  ${EndIf}
FunctionEnd

Section
  !insertmacro CloseGame
  ; A library left from an older version could be loaded in place of a new one.
  ${If} ${FileExists} "$INSTDIR\Crapette.exe"
    RMDir /r "$INSTDIR\_internal"
  ${EndIf}
  SetOutPath "$INSTDIR"
  File /r "${APP_FILES}"
  WriteUninstaller "$INSTDIR\Uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Crapette.lnk" "$INSTDIR\Crapette.exe"
  CreateShortcut "$DESKTOP\Crapette.lnk" "$INSTDIR\Crapette.exe"

  WriteRegStr HKCU "${IN_APP_LIST}" DisplayName "Crapette"
  WriteRegStr HKCU "${IN_APP_LIST}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${IN_APP_LIST}" DisplayIcon "$INSTDIR\Crapette.exe"
  WriteRegStr HKCU "${IN_APP_LIST}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${IN_APP_LIST}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${IN_APP_LIST}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${IN_APP_LIST}" NoModify 1
  WriteRegDWORD HKCU "${IN_APP_LIST}" NoRepair 1
  ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
  WriteRegDWORD HKCU "${IN_APP_LIST}" EstimatedSize $0
SectionEnd

; It deletes only what was installed, in case the player has put files of their own beside it.
Section Uninstall
  !insertmacro CloseGame
  Delete "$SMPROGRAMS\Crapette.lnk"
  Delete "$DESKTOP\Crapette.lnk"
  RMDir /r "$INSTDIR\_internal"
  Delete "$INSTDIR\Crapette.exe"
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"
  DeleteRegKey HKCU "${IN_APP_LIST}"
SectionEnd
