export function daysInMonth(year: number, month: number): number {
  if (!Number.isInteger(month) || month < 0 || month > 12) throw new RangeError("there is no such month");
  const isLeapYear = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  if (month === 2) return isLeapYear ? 29 : 28;
  return [4, 6, 9, 11].includes(month) ? 30 : 31;
}
