{ Breadth-first search from all exits at once. }
program Drill;

const
  Side = 402; { A ring of closed cells surrounds the plan. }
  Steps: array[1..4] of LongInt = (-Side, -1, 1, Side);

var
  Unseen, Person: array[0..Side * Side] of Boolean;
  Seconds, Queue: array[0..Side * Side] of LongInt;
  Rows, Columns, Row, Column, Cell, Step, Head, Tail, People, Last: LongInt;
  Line: AnsiString;

procedure Visit(Target, Time: LongInt);
begin
  if not Unseen[Target] then Exit;
  Unseen[Target] := False;
  Seconds[Target] := Time;
  Queue[Tail] := Target;
  Inc(Tail);
  if Person[Target] then
  begin
    Dec(People);
    Last := Time;
  end;
end;

begin
  Head := 0;
  Tail := 0;
  People := 0;
  ReadLn(Rows, Columns);
  for Row := 1 to Rows do
  begin
    ReadLn(Line);
    for Column := 1 to Columns do
    begin
      Cell := Row * Side + Column;
      Unseen[Cell] := Line[Column] <> '#';
      Person[Cell] := Line[Column] = 'P';
      if Person[Cell] then Inc(People);
      if Line[Column] = 'X' then Visit(Cell, 0);
    end;
  end;

  while Head < Tail do
  begin
    Cell := Queue[Head];
    Inc(Head);
    for Step := 1 to 4 do Visit(Cell + Steps[Step], Seconds[Cell] + 1);
  end;

  if People > 0 then WriteLn('trapped') else WriteLn(Last);
end.
