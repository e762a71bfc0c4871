; CloseGame ends every process of $INSTDIR\Crapette.exe, as Windows will not replace a program
; that is running. The game has saved every move, so nothing is lost.

!define QUERY_WAIT_AND_TERMINATE 0x101001
!define PROCESS_LIST_BYTES 65536
!define PATIENCE_MILLISECONDS 10000

; Sets $R0 to a handle of the process if it is the game's, and otherwise to 0.
!macro OpenIfGame id
  System::Call "kernel32::OpenProcess(i ${QUERY_WAIT_AND_TERMINATE}, i 0, i ${id}) p .R0"
  ${If} $R0 P<> 0
    System::Call "kernel32::QueryFullProcessImageNameW(p R0, i 0, w .R1, *i ${NSIS_MAX_STRLEN})"
    ${If} $R1 != "$INSTDIR\Crapette.exe"
      System::Call "kernel32::CloseHandle(p R0)"
      StrCpy $R0 0
    ${EndIf}
  ${EndIf}
!macroend

!macro WaitForItsEnd
  System::Call "kernel32::WaitForSingleObject(p R0, i ${PATIENCE_MILLISECONDS})"
  System::Call "kernel32::CloseHandle(p R0)"
!macroend

!macro CloseGame
  ; First ask the game's window to close.
  FindWindow $0 "" "Crapette"
  ${DoWhile} $0 P<> 0
    System::Call "user32::GetWindowThreadProcessId(p r0, *i .r1)"
    !insertmacro OpenIfGame $1
    ${If} $R0 P<> 0
      System::Call "user32::PostMessageW(p r0, i ${WM_CLOSE}, p 0, p 0)"
      !insertmacro WaitForItsEnd
      ${Break}
    ${EndIf}
    FindWindow $0 "" "Crapette" 0 $0
  ${Loop}

  ; Then end what is left: a window that answered with a question, its server or its tunnel.
  System::Alloc ${PROCESS_LIST_BYTES}
  Pop $0
  System::Call "kernel32::K32EnumProcesses(p r0, i ${PROCESS_LIST_BYTES}, *i .r1)"
  ${DoWhile} $1 > 0
    IntOp $1 $1 - 4
    IntPtrOp $2 $0 + $1
    System::Call "*$2(i .r3)"
    !insertmacro OpenIfGame $3
    ${If} $R0 P<> 0
      System::Call "kernel32::TerminateProcess(p R0, i 1)"
      !insertmacro WaitForItsEnd
    ${EndIf}
  ${Loop}
  System::Free $0
!macroend
